package io.lancejdbc.scan;

import io.lancejdbc.engine.arrow.ArrowFields;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.testing.LanceTables;
import io.lancejdbc.testing.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;

/**
 * The life of one index over awkward data: it is built, read, extended and emptied.
 *
 * @param value the column's first values, as an expression of the row's number {@code n}
 */
record IndexTrial(Subject subject, String method, int rows, String value) {
  private static final int MANY = 300;
  private static final List<String> SCALAR_METHODS = List.of("BTREE", "BITMAP", "ZONEMAP");
  private static final List<String> VECTOR_METHODS = List.of("IVF_FLAT", "IVF_PQ", "IVF_HNSW_SQ");
  private static final List<String> METRICS = List.of("l2", "cosine", "dot");

  /** The states with which the driver declines an index. */
  private static final Set<String> REFUSALS = Set.of("55000", "42804", "0A000", "22023");

  /**
   * A column named {@code c}.
   *
   * @param values expressions of {@code n}, of which the first is the most ordinary
   * @param queries what an index might answer
   */
  record Subject(Field field, List<String> values, List<String> queries) {
    String mixed() {
      return IntStream.range(0, values.size())
          .mapToObj(i -> " WHEN " + i + " THEN " + values.get(i))
          .collect(Collectors.joining("", "CASE n % " + (values.size() + 1), " END"));
    }
  }

  static List<IndexTrial> all() {
    List<IndexTrial> trials = new ArrayList<>();
    for (Subject vectors :
        List.of(
            vectors(8, FloatingPointPrecision.SINGLE, "3e38", "1e-44"),
            vectors(1, FloatingPointPrecision.SINGLE, "3e38", "1e-44"),
            vectors(3, FloatingPointPrecision.HALF, "65000", "1e-7"),
            vectors(2, FloatingPointPrecision.DOUBLE, "1e308", "1e-320"))) {
      for (String method : VECTOR_METHODS) {
        for (String metric : METRICS) {
          String using = method + " (c) WITH (metric = '" + metric + "')";
          add(trials, vectors, using);
          for (String odd : vectors.values().subList(1, vectors.values().size())) {
            trials.add(new IndexTrial(vectors, using, MANY, odd));
          }
        }
        add(trials, vectors, method + " (c) WITH (num_partitions = 2)");
      }
    }
    for (SampleColumn column : SampleColumn.ALL) {
      SCALAR_METHODS.forEach(method -> add(trials, scalars(column), method + " (c)"));
      add(trials, arrays(column), "LABEL_LIST (c)");
      if (column.type().equals(DataType.VARCHAR)) {
        add(trials, scalars(column), "NGRAM (c)");
        add(trials, searched(scalars(column)), "INVERTED (c)");
        add(trials, searched(arrays(column)), "INVERTED (c)");
      }
    }
    return trials;
  }

  private static void add(List<IndexTrial> trials, Subject subject, String method) {
    String ordinary = subject.values().get(0);
    trials.add(new IndexTrial(subject, method, 0, ordinary));
    trials.add(new IndexTrial(subject, method, 1, ordinary));
    trials.add(new IndexTrial(subject, method, 20, subject.mixed()));
    trials.add(new IndexTrial(subject, method, MANY, "NULL"));
    trials.add(new IndexTrial(subject, method, MANY, ordinary));
    trials.add(new IndexTrial(subject, method, 2 * MANY, subject.mixed()));
  }

  private static Subject vectors(
      int dimension, FloatingPointPrecision precision, String huge, String tiny) {
    Field element = Field.nullable("item", new ArrowType.FloatingPoint(precision));
    List<String> values =
        Stream.of(
                "sin(n * #)",
                "1",
                "0",
                "'NaN'",
                "'Infinity'",
                huge + " * sin(n * #)",
                tiny,
                "CASE WHEN n = 1 THEN # ELSE CAST('NaN' AS DOUBLE) END",
                "CASE WHEN n = 1 THEN # ELSE 0 END")
            .map(pattern -> vector(dimension, pattern))
            .toList();
    String query = vector(dimension, "#");
    return new Subject(
        parent(new ArrowType.FixedSizeList(dimension), element),
        values,
        Stream.of("l2", "cosine", "dot")
            .map(
                metric ->
                    "SELECT count(*) FROM (SELECT n FROM t ORDER BY %s_distance(c, %s) LIMIT 2)"
                        .formatted(metric, query))
            .toList());
  }

  private static String vector(int dimension, String pattern) {
    return IntStream.rangeClosed(1, dimension)
        .mapToObj(i -> "CAST(" + pattern.replace("#", Integer.toString(i)) + " AS DOUBLE)")
        .collect(Collectors.joining(", ", "[", "]"));
  }

  private static Subject scalars(SampleColumn column) {
    List<String> values = literals(column);
    String last = values.get(values.size() - 1);
    return new Subject(
        column.named("c").field(),
        values,
        filters("c = " + values.get(0), "c >= " + last, "c IS NULL"));
  }

  private static Subject arrays(SampleColumn column) {
    List<String> elements = literals(column);
    String first = elements.get(0);
    return new Subject(
        parent(ArrowType.List.INSTANCE, column.named("item").field()),
        List.of("[" + first + ", " + first + "]", "[]", "[NULL]", elements.toString()),
        filters("array_contains(c, " + first + ")", "c IS NULL"));
  }

  private static Subject searched(Subject text) {
    return new Subject(
        text.field(),
        text.values(),
        Stream.of("'hello'", "'hello world', phrase => true", "'helo', fuzziness => 1")
            .map("SELECT count(*) FROM full_text_search('t', 'c', %s)"::formatted)
            .toList());
  }

  private static List<String> literals(SampleColumn column) {
    Random random = new Random(0);
    return column.stored().stream()
        .map(text -> "CAST(" + column.literal(text, random) + " AS " + column.type() + ")")
        .toList();
  }

  private static List<String> filters(String... conditions) {
    return Stream.of(conditions).map("SELECT count(*), sum(n) FROM t WHERE %s"::formatted).toList();
  }

  private static Field parent(ArrowType type, Field element) {
    return new Field("c", FieldType.nullable(type), List.of(element));
  }

  /** Returns whether the index was built; a wrong answer or any failure but a refusal is thrown. */
  boolean run(Path catalog) throws SQLException {
    Schema schema =
        new Schema(List.of(ArrowFields.of("n", DataType.BIGINT, true), subject.field()));
    LanceTables.write(catalog.resolve("t.lance"), schema, List.of(), LanceTables.Layout.DEFAULT);
    try (Connection indexed = Sql.connect(catalog, "pushdown=always");
        Connection plain = Sql.connect(catalog, "pushdown=never", "exact_search=true")) {
      Sql.execute(indexed, insert(1, rows, value));
      try {
        Sql.execute(indexed, "CREATE INDEX ON t USING " + method);
      } catch (SQLException e) {
        if (REFUSALS.contains(e.getSQLState())) {
          return false;
        }
        throw e;
      }
      compare(indexed, plain, "CREATE INDEX");
      for (String change :
          List.of(
              insert(1_001, 1_030, subject.mixed()),
              "DELETE FROM t WHERE n < 1020",
              "UPDATE t SET c = NULL")) {
        Sql.execute(indexed, change);
        Sql.execute(indexed, "OPTIMIZE t");
        compare(indexed, plain, change.substring(0, 6));
      }
      return true;
    }
  }

  private void compare(Connection indexed, Connection plain, String after) throws SQLException {
    for (String query : subject.queries()) {
      List<List<String>> expected = Sql.rows(plain, query);
      List<List<String>> actual = Sql.rows(indexed, query);
      if (!actual.equals(expected)) {
        throw new IllegalStateException(
            "After " + after + ", " + query + " gives " + actual + ", not " + expected);
      }
    }
  }

  private static String insert(int first, int last, String value) {
    return "INSERT INTO t SELECT n, %s FROM generate_series(%d, %d) AS s(n)"
        .formatted(value, first, last);
  }

  @Override
  public String toString() {
    String data = value.equals(subject.mixed()) ? "mixed values" : value;
    return method + " over " + subject.field() + ", " + rows + " rows of " + data;
  }
}
