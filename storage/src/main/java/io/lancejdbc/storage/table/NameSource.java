package io.lancejdbc.storage.table;

import java.util.List;

/** Where a table's tags and branches are read. */
public interface NameSource {
  List<VersionNames.Entry> list();

  /** Returns the latest version of a branch. */
  long head(String branch);

  /** Refuses a kind of name that this source does not have. */
  default void checkSupported(VersionNames.Kind kind) {}
}
