package io.lancejdbc.scan;

import static io.lancejdbc.testing.LanceTables.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.engine.arrow.ArrowFields;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.testing.DuckDbOracle;
import io.lancejdbc.testing.LanceTables;
import io.lancejdbc.testing.RestServer;
import io.lancejdbc.testing.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lance.WriteParams;
import org.lance.index.IndexType;

/**
 * Random queries give DuckDB's rows under every pushdown setting and index. The system properties
 * {@code pushdown.seed} and {@code pushdown.rounds} widen the search.
 */
@Tag("slow")
class PushdownPropertyTest {
  private static final long SEED = Long.getLong("pushdown.seed", 1);
  private static final int ROUNDS = Integer.getInteger("pushdown.rounds", 80);
  private static final int ROWS = 150;
  private static final int INDEXED_ROWS = 120;
  private static final String DELETED = "id % 7 = 3 OR (id >= 40 AND id < 80)";
  private static final SampleColumn NESTED = SampleColumn.ALL.get(2).named("In.ner");

  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({
    ", false, 2.1",
    ", true, 2.0",
    "BTREE, false, 2.2",
    "BTREE, true, 2.1",
    "BITMAP, false, 2.1",
    "ZONEMAP, false, 2.1",
    "ZONEMAP, true, 2.1",
    "BLOOM_FILTER, false, 2.1",
    "BLOOM_FILTER, true, 2.1",
    "NGRAM, false, 2.1",
    "LABEL_LIST, false, 2.1"
  })
  void everySettingGivesTheRowsOfDuckDb(IndexType index, boolean stableRowIds, String fileVersion)
      throws SQLException {
    Random random = new Random(Objects.hash(SEED, String.valueOf(index), stableRowIds));
    Map<String, SampleColumn> columns = new LinkedHashMap<>();
    SampleColumn.ALL.forEach(sample -> columns.put(SqlText.quotedName(sample.name()), sample));
    columns.put("t.st.\"In.ner\"", NESTED);
    RandomPredicates predicates = new RandomPredicates(random, columns);
    try (DuckDbOracle oracle = new DuckDbOracle(directory);
        Connection always = Sql.connect(directory, "pushdown=always", "time_zone=Asia/Tokyo");
        Connection never = Sql.connect(directory, "pushdown=never");
        RestServer server = new RestServer(directory);
        Connection served = DriverManager.getConnection(server.url() + "?data_access=server")) {
      load(oracle.duckDb(), random, index, new LanceTables.Layout(40, fileVersion, stableRowIds));
      List<String> failures = new ArrayList<>();
      int pushed = 0;
      for (int round = 0; round < ROUNDS; round++) {
        RandomPredicates.Text query = query(predicates, random);
        List<List<String>> expected = Sql.rows(oracle.duckDb(), query.ducks());
        for (Connection connection : List.of(never, always, oracle.lance(), served)) {
          Object actual = rowsOrFailure(connection, query.ours());
          if (!actual.equals(expected)) {
            failures.add(
                connection.getMetaData().getURL()
                    + "\n"
                    + query.ours()
                    + "\n"
                    + actual
                    + "\n"
                    + expected);
            break;
          }
        }
        pushed +=
            rowsOrFailure(always, "EXPLAIN " + query.ours()).toString().contains("pushed=") ? 1 : 0;
      }
      assertThat(failures.size()).withFailMessage(() -> String.join("\n", failures)).isZero();
      assertThat(pushed).isGreaterThan(ROUNDS / 2);
    }
  }

  private static Object rowsOrFailure(Connection connection, String sql) {
    try {
      return Sql.rows(connection, sql);
    } catch (SQLException e) {
      return e;
    }
  }

  private static RandomPredicates.Text query(RandomPredicates predicates, Random random) {
    RandomPredicates.Text filter = predicates.next();
    String range = " LIMIT " + random.nextInt(12) + " OFFSET " + random.nextInt(5);
    RandomPredicates.Text select = RandomPredicates.Text.of("SELECT id, b FROM t WHERE %s", filter);
    return switch (random.nextInt(8)) {
      case 0 -> RandomPredicates.Text.of("SELECT count(*) FROM t WHERE %s", filter);
      case 1 ->
          new RandomPredicates.Text(select.ours() + range, select.ducks() + " ORDER BY id" + range);
      case 2 -> {
        String order =
            " ORDER BY " + predicates.anyColumn() + (random.nextBoolean() ? " DESC" : "");
        yield new RandomPredicates.Text(
            select.ours() + order + ", id" + range, select.ducks() + order + ", id" + range);
      }
      default -> new RandomPredicates.Text(select.ours(), select.ducks() + " ORDER BY id");
    };
  }

  /** Leaves deleted rows before and after indexing, and a fragment that no index covers. */
  private void load(Connection duckDb, Random random, IndexType index, LanceTables.Layout layout)
      throws SQLException {
    List<Field> fields = new ArrayList<>(List.of(ArrowFields.of("id", DataType.INTEGER, false)));
    StringBuilder declared = new StringBuilder("id INTEGER");
    for (SampleColumn sample : SampleColumn.ALL) {
      fields.add(sample.field());
      declared.append(", " + SqlText.quotedName(sample.name()) + " " + sample.duckType());
    }
    fields.add(
        new Field("st", FieldType.nullable(ArrowType.Struct.INSTANCE), List.of(NESTED.field())));
    fields.add(ArrowFields.of("tags", DataType.array(DataType.VARCHAR), true));
    fields.add(ArrowFields.of("codes", DataType.array(DataType.INTEGER), true));
    Sql.execute(
        duckDb,
        "CREATE TABLE t("
            + declared
            + ", st STRUCT(\"In.ner\" DECIMAL(38,3)), tags VARCHAR[], codes INTEGER[])");
    List<List<Object>> rows = new ArrayList<>();
    List<String> duckRows = new ArrayList<>();
    for (int id = 0; id < ROWS; id++) {
      List<Object> values = new ArrayList<>(List.of(id));
      List<String> literals = new ArrayList<>(List.of(String.valueOf(id)));
      for (SampleColumn sample : SampleColumn.ALL) {
        String text =
            random.nextInt(6) == 0
                ? null
                : sample.stored().get(random.nextInt(sample.stored().size()));
        values.add(text == null ? null : sample.box(text));
        literals.add(
            "CAST("
                + (text == null ? "NULL" : sample.duckLiteral(text))
                + " AS "
                + sample.duckType()
                + ")");
      }
      Integer inner = id % 5 == 0 ? null : id % 4;
      values.add(id % 10 == 0 ? null : row(inner));
      literals.add("row(" + inner + ")");
      values.add(
          id % 9 == 0 ? null : row("x", "😀", null, "y", "d'Arc").subList(id % 3, id % 4 + 2));
      values.add(id % 8 == 0 ? null : row(0, 1, null, 2, 3).subList(id % 3, id % 4 + 2));
      values
          .subList(values.size() - 2, values.size())
          .forEach(list -> literals.add(duckList((List<?>) list)));
      rows.add(values);
      duckRows.add("(" + String.join(", ", literals) + ")");
    }
    Sql.execute(duckDb, "INSERT INTO t VALUES " + String.join(", ", duckRows));
    Sql.execute(duckDb, "DELETE FROM t WHERE id = 1 OR " + DELETED);

    Path table = directory.resolve("t.lance");
    LanceTables.write(table, new Schema(fields), rows.subList(0, INDEXED_ROWS), layout);
    LanceTables.delete(table, "id = 1");
    for (Field field : index == null ? List.<Field>of() : fields) {
      Field indexed = field.getName().equals("st") ? NESTED.field() : field;
      if (takes(index, indexed)) {
        LanceTables.index(
            table, indexed == field ? "`" + field.getName() + "`" : "st.`In.ner`", index);
      }
    }
    LanceTables.write(
        table,
        new Schema(fields),
        rows.subList(INDEXED_ROWS, ROWS),
        layout,
        WriteParams.WriteMode.APPEND);
    LanceTables.delete(table, DELETED);
  }

  private static String duckList(List<?> list) {
    return list == null
        ? "NULL"
        : list.stream()
            .map(item -> item instanceof String text ? SqlText.string(text) : String.valueOf(item))
            .toList()
            .toString();
  }

  private static boolean takes(IndexType index, Field field) {
    ArrowType type = field.getType();
    boolean unsupported = Set.of("f16", "d256").contains(field.getName());
    return switch (index) {
      case LABEL_LIST -> type instanceof ArrowType.List;
      case NGRAM -> type instanceof ArrowType.Utf8;
      case BLOOM_FILTER ->
          !type.isComplex()
              && !unsupported
              && !Set.of("b", "d9", "d30", "fixed", "span").contains(field.getName());
      default -> !type.isComplex() && !unsupported;
    };
  }
}
