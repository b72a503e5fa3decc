package io.lancejdbc.storage.namespace;

/** The place of a table that is being created. Closing it unpublished leaves no table behind. */
public interface NewTable extends AutoCloseable {
  /** Returns where to write the dataset. Its first commit must fail if one is there by then. */
  StoredTable place();

  /** Gives the committed dataset its name, or fails with 42P07 if another writer was faster. */
  default void publish() {}

  @Override
  default void close() {}
}
