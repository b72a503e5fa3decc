package io.lancejdbc.format.commit;

import io.lancejdbc.format.store.LocalStore;
import io.lancejdbc.format.store.StagedFile;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.table.TableManifest;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a table's next version for a commit of several tables, and tells readers and writers where
 * to look for its decision. On a local disk it is a file, and revokes the commits that are staged.
 * Nothing revokes a request to an object store, so there it is a version that changes no row.
 *
 * @param journal the path of the catalog's journal from the table's folder
 * @param position the table's place in the decision
 */
public record Reservation(String commit, int position, String journal) {
  static final String KEY = "lance-jdbc:reserved";
  private static final String FILE = ".reserved";
  private static final Pattern TEXT =
      Pattern.compile("(?s)([0-9a-f-]{36}) (\\d{1,9}) ([^\\x00]+);");

  /** Returns the reservation of a table, whose latest version is given. */
  public static @Nullable Reservation of(TableManifest latest) throws IOException {
    Reservation found = inVersion(latest);
    return found != null ? found : inFolder(latest.store());
  }

  public static @Nullable Reservation inVersion(TableManifest version) {
    return version.proto().getTableMetadataCount() == 0
        ? null
        : parse(version.tableMetadata().getOrDefault(KEY, ""));
  }

  public static @Nullable Reservation inFolder(Store table) throws IOException {
    if (!hasFile(table)) {
      return null;
    }
    try {
      return parse(new String(table.read(FILE), StandardCharsets.UTF_8));
    } catch (NoSuchFileException e) {
      return null;
    }
  }

  private static boolean hasFile(Store table) {
    return table instanceof LocalStore local && Files.exists(local.root().resolve(FILE));
  }

  /** Only a power cut before the decision leaves a file that is not whole. */
  private static @Nullable Reservation parse(String text) {
    Matcher parts = TEXT.matcher(text);
    return parts.matches()
        ? new Reservation(parts.group(1), Integer.parseInt(parts.group(2)), parts.group(3))
        : null;
  }

  /** Fails if only a commit of several tables may follow a version. */
  public static void checkFree(TableManifest latest) throws IOException {
    Reservation found = of(latest);
    if (found != null) {
      throw new ReservedException(found);
    }
  }

  /** Reserves a table that is free, and returns false if another writer came between. */
  public boolean place(TableManifest latest) throws IOException {
    String text = commit + " " + position + " " + journal + ";";
    if (!(latest.store() instanceof LocalStore table)) {
      return mark(latest, text);
    }
    try (StagedFile file = StagedFile.write(table, text.getBytes(StandardCharsets.UTF_8))) {
      if (!file.link(FILE, false)) {
        if (inFolder(table) == null) {
          table.delete(FILE);
        }
        return false;
      }
    } catch (NoSuchFileException e) {
      return false;
    }
    StagedFile.revokeAll(table);
    return true;
  }

  /** Makes a table's reservation survive a power cut, as it must before the decision does. */
  public static void sync(Store table) throws IOException {
    table.sync(List.of(FILE));
  }

  /** Frees a table if this reserves it, and returns false if another writer came between. */
  public boolean release(TableManifest latest) throws IOException {
    if (equals(inFolder(latest.store()))) {
      latest.store().delete(FILE);
    }
    return !equals(inVersion(latest)) || mark(latest, null);
  }

  private static boolean mark(TableManifest latest, @Nullable String text) throws IOException {
    ManifestDraft draft = ManifestDraft.after(latest);
    draft.metadata().setTableMetadata(KEY, text);
    NextVersion next = draft.build(true);
    next.writeTransaction();
    return VersionLog.of(latest.store()).append(next);
  }
}
