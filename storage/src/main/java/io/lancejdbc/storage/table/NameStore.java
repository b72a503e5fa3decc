package io.lancejdbc.storage.table;

import java.util.List;

/** Where a table's tags and branches are kept. The caller has checked every name. */
public interface NameStore {
  List<VersionNames.Entry> list();

  /** Returns the latest version of a branch. */
  long head(String branch);

  void tag(String name, VersionId target, boolean exists);

  void branch(String name, VersionId start);

  void drop(VersionNames.Entry entry);

  /** Refuses a kind of name that this store does not have. */
  default void checkSupported(VersionNames.Kind kind) {}
}
