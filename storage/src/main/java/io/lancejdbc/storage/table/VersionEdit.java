package io.lancejdbc.storage.table;

import io.lancejdbc.format.commit.ManifestDraft;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.TableLocation;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A prepared change as an edit of a manifest, for whoever publishes it together with others. */
public interface VersionEdit {
  TableLocation table();

  /** Returns the version on which the change was made. */
  TableManifest base();

  /** Checks the change against later commits, and makes it on a draft. It may be called again. */
  void apply(ManifestDraft draft) throws IOException;

  /**
   * Keeps the files of the last draft from being discarded.
   *
   * @param version what that draft became; null if it is unknown whether it was committed
   */
  void keep(@Nullable TableManifest version);
}
