package io.lancejdbc.search;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Joiner;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import io.lancejdbc.testing.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A table {@code t} under every kind of index, beside a model that answers by brute force. */
final class IndexedTable {
  /** The column of each kind of index. */
  static final Map<String, String> COLUMNS =
      ImmutableMap.<String, String>builder()
          .put("b", "BTREE")
          .put("m", "BITMAP")
          .put("labels", "LABEL_LIST")
          .put("z", "ZONEMAP")
          .put("g", "NGRAM")
          .put("body", "INVERTED")
          .put("tags", "INVERTED")
          .put("vf", "IVF_FLAT")
          .put("vp", "IVF_PQ")
          .put("vh", "IVF_HNSW_SQ")
          .build();

  static final List<String> VECTORS = List.of("vf", "vp", "vh");

  private static final int DIMENSION = 8;
  private static final int USUAL_ROWS = 320;

  private final Connection connection;
  private final Random random;
  private final TreeMap<Integer, Map<String, Object>> rows = new TreeMap<>();
  private int nextId;

  /** A condition that the driver and LanceDB spell alike. */
  record Condition(String sql, Predicate<Map<String, Object>> test) {}

  /** Changes the stored table. */
  interface Writer {
    void insert(List<Map<String, Object>> rows) throws Exception;

    /** Sets some columns, and returns how many rows matched. */
    long update(Condition where, List<Integer> ids, Map<String, Object> values) throws Exception;

    void delete(Condition where) throws Exception;

    void optimize() throws Exception;
  }

  IndexedTable(Connection connection, boolean stableRowIds, long seed) throws Exception {
    this.connection = connection;
    random = new Random(seed);
    Sql.execute(
        connection,
        "CREATE TABLE t (id INT NOT NULL, b INT, m VARCHAR, labels VARCHAR[], z INT, g VARCHAR,"
            + " body VARCHAR, tags VARCHAR[], vf VECTOR(8), vp VECTOR(8), vh VECTOR(8)) WITH"
            + " (stable_row_ids = "
            + stableRowIds
            + ")");
    insert(driver(), USUAL_ROWS);
  }

  /** Creates the indexes that are missing. Lance drops a vector index with its last row. */
  void index() throws SQLException {
    List<String> there =
        Sql.rows(connection, "SHOW INDEXES FROM t").stream().map(row -> row.get(2)).toList();
    for (Map.Entry<String, String> column : COLUMNS.entrySet()) {
      if (!there.contains(column.getKey()) && rows.size() >= USUAL_ROWS / 4) {
        Sql.execute(
            connection,
            "CREATE INDEX ON t USING %s (%s)".formatted(column.getValue(), column.getKey()));
      }
    }
  }

  /** Makes one random change, and returns whether it was an optimization. */
  boolean change(Writer writer) throws Exception {
    int choice = random.nextInt(20);
    if (choice < 3) {
      writer.optimize();
      return true;
    }
    if (choice < 8 || rows.size() < USUAL_ROWS / 8) {
      insert(writer, 1 + random.nextInt(rows.size() < USUAL_ROWS ? 120 : 6));
      return false;
    }
    Condition where = random.nextInt(60) == 0 ? new Condition("id >= 0", row -> true) : condition();
    List<Integer> ids = ids(where.test());
    if (choice < 16) {
      List<String> columns = new ArrayList<>(COLUMNS.keySet());
      Collections.shuffle(columns, random);
      // Equal vectors would leave the nearest row undecided.
      columns.removeAll(ids.size() > 1 ? VECTORS : List.of());
      Map<String, Object> values = new LinkedHashMap<>();
      columns.subList(0, 1 + random.nextInt(4)).forEach(name -> values.put(name, value(name)));
      assertThat(writer.update(where, ids, values)).as(where.sql()).isEqualTo(ids.size());
      ids.forEach(id -> rows.get(id).putAll(values));
    } else {
      writer.delete(where);
      ids.forEach(rows::remove);
    }
    return false;
  }

  /** Compares the driver's answers from every index with the model's. */
  void check() throws SQLException {
    assertThat(found("SELECT id FROM t")).isEqualTo(ids(row -> true));
    for (int i = 0; i < 3; i++) {
      Condition where = condition();
      assertThat(found("SELECT id FROM t WHERE " + where.sql()))
          .as(where.sql())
          .isEqualTo(ids(where.test()));
    }
    String first = word();
    String second = word();
    String column = random.nextInt(4) == 0 ? "tags" : "body";
    Condition filter = random.nextBoolean() ? condition() : new Condition("true", row -> true);
    Map<String, Predicate<Map<String, Object>>> searches =
        ImmutableMap.of(
            "'or'", has(column, first).or(has(column, second)),
            "'and'", has(column, first).and(has(column, second)),
            "'or', phrase => true", has(column, first + " " + second));
    for (Map.Entry<String, Predicate<Map<String, Object>>> search : searches.entrySet()) {
      String sql =
          "SELECT id FROM full_text_search('t', '"
              + column
              + "', ?, 9999, ?, operator => "
              + search.getKey()
              + ")";
      assertThat(found(sql, first + " " + second, filter.sql()))
          .as("%s for %s %s where %s", sql, first, second, filter.sql())
          .isEqualTo(ids(search.getValue().and(filter.test())));
    }
    String vectors = VECTORS.get(random.nextInt(VECTORS.size()));
    Map<String, Object> row = anyRow();
    if (row != null) {
      assertThat(
              found(
                  "SELECT id FROM vector_search('t', '" + vectors + "', ?, 1)",
                  row.get(vectors).toString()))
          .as(vectors)
          .containsExactly((Integer) row.get("id"));
    }
  }

  Writer driver() {
    return new Writer() {
      @Override
      public void insert(List<Map<String, Object>> added) throws SQLException {
        String values =
            added.stream()
                .map(
                    row ->
                        row.values().stream()
                            .map(IndexedTable::literal)
                            .collect(Collectors.joining(", ", "(", ")")))
                .collect(Collectors.joining(", "));
        Sql.execute(connection, "INSERT INTO t VALUES " + values);
      }

      @Override
      public long update(Condition where, List<Integer> ids, Map<String, Object> values)
          throws SQLException {
        String set =
            Joiner.on(", ")
                .withKeyValueSeparator(" = ")
                .join(Maps.transformValues(values, IndexedTable::literal));
        try (Statement statement = connection.createStatement()) {
          return statement.executeUpdate("UPDATE t SET " + set + " WHERE " + where.sql());
        }
      }

      @Override
      public void delete(Condition where) throws SQLException {
        Sql.execute(connection, "DELETE FROM t WHERE " + where.sql());
      }

      @Override
      public void optimize() throws SQLException {
        Sql.execute(connection, "OPTIMIZE t");
        Sql.execute(connection, "VACUUM t RETAIN 0 DAYS");
      }
    };
  }

  Condition condition() {
    int number = random.nextInt(100);
    int id = rows.isEmpty() ? 0 : (Integer) anyRow().get("id");
    String kind = "k" + random.nextInt(12);
    return switch (random.nextInt(9)) {
      case 0 -> new Condition("b = " + number, row -> Objects.equals(row.get("b"), number));
      case 1 -> range("b", number);
      case 2 -> new Condition("m = '" + kind + "'", row -> kind.equals(row.get("m")));
      case 3 -> new Condition("m IS NULL", row -> row.get("m") == null);
      case 4 ->
          new Condition(
              "array_contains(labels, '" + kind + "')",
              row -> row.get("labels") instanceof List<?> labels && labels.contains(kind));
      case 5 -> range("z", number);
      case 6 ->
          new Condition(
              "contains(g, '" + kind + "x')",
              row -> row.get("g") instanceof String text && text.contains(kind + "x"));
      default -> new Condition("id = " + id, row -> row.get("id").equals(id));
    };
  }

  static Predicate<Map<String, Object>> has(String column, String words) {
    return row ->
        (row.get(column) instanceof List<?> list ? list : Collections.singleton(row.get(column)))
            .stream().anyMatch(text -> (" " + text + " ").contains(" " + words + " "));
  }

  /** Returns a word, of which the higher ones are rare, and so come and go. */
  String word() {
    return "w" + random.nextInt(1 + random.nextInt(random.nextInt(20) == 0 ? 2_000 : 12));
  }

  /** Returns null if the table is empty. */
  Map<String, Object> anyRow() {
    return rows.isEmpty() ? null : Iterables.get(rows.values(), random.nextInt(rows.size()));
  }

  Map<String, Object> row(int id) {
    return rows.get(id);
  }

  List<Integer> ids(Predicate<Map<String, Object>> test) {
    return rows.values().stream().filter(test).map(row -> (Integer) row.get("id")).toList();
  }

  private static Condition range(String column, int low) {
    return new Condition(
        column + " BETWEEN " + low + " AND " + (low + 6),
        row -> row.get(column) instanceof Integer value && value >= low && value <= low + 6);
  }

  private List<Integer> found(String sql, Object... arguments) throws SQLException {
    return Sql.column(connection, sql, arguments).stream().map(Integer::valueOf).sorted().toList();
  }

  private void insert(Writer writer, int count) throws Exception {
    List<Map<String, Object>> added = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      Map<String, Object> row = new LinkedHashMap<>(Map.of("id", nextId));
      COLUMNS.keySet().forEach(column -> row.put(column, value(column)));
      rows.put(nextId++, row);
      added.add(row);
    }
    writer.insert(added);
  }

  private Object value(String column) {
    if (VECTORS.contains(column)) {
      return random.ints(DIMENSION, -999, 1000).mapToObj(element -> element / 64.0).toList();
    }
    if (random.nextInt(15) == 0) {
      return null;
    }
    Supplier<String> kind = () -> "k" + random.nextInt(12);
    Supplier<String> text =
        () -> String.join(" ", Stream.generate(this::word).limit(random.nextInt(6)).toList());
    return switch (column) {
      case "b", "z" -> random.nextInt(100);
      case "m" -> kind.get();
      case "g" -> "a" + kind.get() + "xyz";
      case "labels" -> Stream.generate(kind).limit(random.nextInt(3)).toList();
      case "tags" -> Stream.generate(text).limit(random.nextInt(3)).toList();
      default -> text.get();
    };
  }

  private static String literal(Object value) {
    if (value instanceof List<?> list) {
      return list.stream().map(IndexedTable::literal).collect(Collectors.joining(", ", "[", "]"));
    }
    return value instanceof String text ? "'" + text + "'" : String.valueOf(value);
  }
}
