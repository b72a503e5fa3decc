package io.lancejdbc.turns;

import io.lancejdbc.testing.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;

/** The driver, with or without Lance's library. */
record DriverParty(String name, Connection connection) implements Party {
  @Override
  public void pin() throws SQLException {
    connection.setAutoCommit(false);
    Sql.rows(connection, "SELECT count(*) FROM t");
  }

  @Override
  public void insert(List<Row> rows) throws SQLException {
    change("INSERT INTO t " + values(rows));
  }

  @Override
  public void upsert(List<Row> rows) throws SQLException {
    change(
        rows.get(0).n() % 2 == 0
            ? "INSERT OR REPLACE INTO t " + values(rows)
            : "MERGE INTO t USING ("
                + values(rows)
                + ") s(id, n, body, v) ON t.id = s.id"
                + " WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *");
  }

  @Override
  public void update(String column, String expression, String where, List<Row> rows)
      throws SQLException {
    change("UPDATE t SET " + column + " = " + expression + " WHERE " + where);
  }

  @Override
  public void delete(String where) throws SQLException {
    change("DELETE FROM t WHERE " + where);
  }

  @Override
  public void optimize() throws SQLException {
    connection.setAutoCommit(true);
    change("OPTIMIZE t");
  }

  @Override
  public void cleanUp() throws SQLException {
    change("VACUUM t RETAIN 0 DAYS");
  }

  @Override
  public void tag(String tag) throws SQLException {
    change("ALTER TABLE t CREATE TAG " + tag);
  }

  @Override
  public void dropTag(String tag) throws SQLException {
    change("ALTER TABLE t DROP TAG " + tag);
  }

  @Override
  public void restore(String tag) throws SQLException {
    change("RESTORE TABLE t TO VERSION AS OF '" + tag + "'");
  }

  @Override
  public List<Row> rows(String tag, String where) throws SQLException {
    String table = tag == null ? "t" : "t VERSION AS OF '" + tag + "'";
    return Sql.rows(connection, "SELECT id, n, body FROM " + table + " WHERE " + where).stream()
        .map(row -> new Row(Integer.parseInt(row.get(0)), Integer.parseInt(row.get(1)), row.get(2)))
        .toList();
  }

  @Override
  public List<String> indexes() throws SQLException {
    return Sql.column(connection, "SHOW INDEXES FROM t");
  }

  @Override
  public List<Integer> withWord(String word) throws SQLException {
    return ids("SELECT id FROM full_text_search('t', 'body', ?, 9999)", word);
  }

  @Override
  public List<Integer> nearest(Row row) throws SQLException {
    return ids("SELECT id FROM vector_search('t', 'v', ?, 1)", row.vector().toString());
  }

  @Override
  public boolean isConflict(Exception failure) {
    return failure instanceof SQLException e && "40001".equals(e.getSQLState());
  }

  @Override
  public String toString() {
    return name;
  }

  private void change(String sql) throws SQLException {
    try {
      Sql.execute(connection, sql);
      if (!connection.getAutoCommit()) {
        connection.commit();
      }
    } finally {
      connection.setAutoCommit(true);
    }
  }

  private List<Integer> ids(String sql, String argument) throws SQLException {
    return Sql.column(connection, sql, argument).stream().map(Integer::valueOf).toList();
  }

  private static String values(List<Row> rows) {
    return rows.stream().map(Row::literal).collect(Collectors.joining(", ", "VALUES ", ""));
  }
}
