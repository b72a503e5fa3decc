import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;

/** Searches through JDBC, with statements that are prepared once. */
final class SqlSearcher implements Searcher {
  final Connection connection;
  private final String name;
  private final String vector;
  private final Function<Boolean, String> textSearch;
  private final Map<String, PreparedStatement> prepared = new HashMap<>();
  private int probes;

  /**
   * Takes what differs between engines.
   *
   * @param vector the parameter that takes a {@code float[]}
   * @param textSearch gives the statement with or without the filter; its parameter takes words
   */
  private SqlSearcher(
      String name, Connection connection, String vector, Function<Boolean, String> textSearch) {
    this.name = name;
    this.connection = connection;
    this.vector = vector;
    this.textSearch = textSearch;
  }

  static SqlSearcher driver(Connection connection) {
    return new SqlSearcher(
        "the driver",
        connection,
        "?",
        filtered ->
            "SELECT id FROM full_text_search('texts', 'body', ?"
                + (filtered ? ", filter => " + SearchData.FILTER : "")
                + ")");
  }

  static SqlSearcher postgres(Connection connection) {
    return new SqlSearcher(
        "PostgreSQL",
        connection,
        "?::real[]::vector",
        filtered ->
            "SELECT id FROM texts, to_tsquery('simple', replace(?, ' ', '|')) q WHERE terms @@ q"
                + (filtered ? " AND " + SearchData.FILTER : "")
                + " ORDER BY ts_rank(terms, q) DESC LIMIT 10");
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Answer nearest(float[] query, boolean filtered, int wanted) throws Exception {
    if (wanted != probes) {
      probes = wanted;
      BenchmarkData.rows(connection, "SET ivfflat.probes = " + probes);
    }
    return sorted("<=>", query, filtered);
  }

  Answer sorted(String operator, float[] query, boolean filtered) throws Exception {
    String where = filtered ? "WHERE " + SearchData.FILTER : "";
    return run(
        "SELECT id FROM vectors %s ORDER BY v %s %s LIMIT 10".formatted(where, operator, vector),
        query);
  }

  @Override
  public Answer matching(String words, boolean filtered) throws Exception {
    return run(textSearch.apply(filtered), words);
  }

  /** Adds a range of rows to one of the tables, as one batch and one commit. */
  void insert(String table, int from, int to, IntFunction<?> values) throws SQLException {
    String value = table.equals("vectors") ? vector : "?";
    PreparedStatement insert = prepare("INSERT INTO " + table + " VALUES (?, ?, " + value + ")");
    for (int id = from; id < to; id++) {
      insert.setInt(1, id);
      insert.setInt(2, SearchData.kind(id));
      insert.setObject(3, values.apply(id));
      insert.addBatch();
    }
    insert.executeBatch();
  }

  private Answer run(String sql, Object argument) throws Exception {
    PreparedStatement statement = prepare(sql);
    return Answer.timed(
        () -> {
          statement.setObject(1, argument);
          List<Integer> ids = new ArrayList<>();
          try (ResultSet rows = statement.executeQuery()) {
            while (rows.next()) {
              ids.add(rows.getInt(1));
            }
          }
          return ids;
        });
  }

  private PreparedStatement prepare(String sql) throws SQLException {
    if (!prepared.containsKey(sql)) {
      prepared.put(sql, connection.prepareStatement(sql));
    }
    return prepared.get(sql);
  }
}
