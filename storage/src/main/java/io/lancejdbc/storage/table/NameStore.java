package io.lancejdbc.storage.table;

/** Where a table's tags and branches are changed. The caller has checked every name. */
public interface NameStore {
  void tag(String name, VersionId target, boolean exists);

  void branch(String name, VersionId start, boolean exists);

  void drop(VersionNames.Entry entry);
}
