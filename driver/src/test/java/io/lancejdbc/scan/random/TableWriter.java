package io.lancejdbc.scan.random;

import java.io.IOException;

/** Another program that writes the tables of one directory. */
interface TableWriter extends AutoCloseable {
  void create(String table, Input rows, String version, boolean stableRowIds) throws IOException;

  void append(String table, Input rows) throws IOException;

  void delete(String table, String filter) throws IOException;

  /** Gives each fragment one more file. */
  void addColumn(String table, String column, String expression) throws IOException;

  void dropColumn(String table, String column) throws IOException;

  void index(String table, String column) throws IOException;

  @Override
  void close();
}
