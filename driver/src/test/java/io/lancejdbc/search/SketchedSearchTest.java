package io.lancejdbc.search;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.engine.column.VectorValue;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.testing.LanceTables;
import io.lancejdbc.testing.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Repeats exact searches, so that most are screened by sketches, and holds them to a plain sort.
 */
class SketchedSearchTest {
  private static final int ROWS = 5_000;

  /** Fills no whole number of words, and is stored as wide values are. */
  private static final int DIMENSION = 250;

  private final Random random = new Random(17);

  @TempDir Path catalog;

  /** Returns one of a few clusters that all lean one way, at lengths that differ widely. */
  private float[] vector() {
    Random cluster = new Random(random.nextInt(50));
    double length = random.nextInt(10) > 0 ? 1 : Math.exp(2 * random.nextGaussian());
    float[] vector = new float[DIMENSION];
    for (int i = 0; i < DIMENSION; i++) {
      vector[i] = (float) (length * (1 + cluster.nextGaussian() + 0.3 * random.nextGaussian()));
    }
    return vector;
  }

  private List<List<Object>> rows() {
    List<List<Object>> rows = new ArrayList<>();
    float[] repeated = vector();
    for (long id = 0; id < ROWS; id++) {
      float[] vector = id % 50 == 1 ? repeated : id % 1_001 == 2 ? new float[DIMENSION] : vector();
      if (id == 3 || id == 4) {
        vector[7] = id == 3 ? Float.NaN : Float.POSITIVE_INFINITY;
      }
      rows.add(LanceTables.row(id, id % 97 == 5 ? null : VectorValue.of(vector)));
    }
    return rows;
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aScreenedSearchGivesTheRowsOfAPlainSort(boolean stableRowIds) throws SQLException {
    List<TableColumn> columns =
        List.of(
            LanceTables.column("id", DataType.INTEGER),
            LanceTables.column("v", DataType.vector(DIMENSION, Float.SIZE)));
    LanceTables.write(
        catalog.resolve("t.lance"),
        LanceTables.schema(columns),
        rows(),
        new LanceTables.Layout(ROWS / 2, null, stableRowIds));
    try (Connection connection = Sql.connect(catalog)) {
      for (String change :
          List.of(
              "DELETE FROM t WHERE id % 31 = 9",
              "UPDATE t SET v = v + v WHERE id % 9 = 0", "UPDATE t SET v = v * v")) {
        Sql.execute(connection, change);
        for (String key : List.of("v <-> ?", "v <#> ?", "v <=> ?", "1 - (v <=> ?)")) {
          String row = Sql.value(connection, "SELECT v FROM t WHERE id = 51");
          compare(connection, key, "true", row);
          compare(connection, key, "true", vector());
          compare(connection, key, "id % 3 = 0", vector());
          compare(connection, key, "id < 7", vector());
        }
      }
    }
  }

  /** The plain sort reads arrays, which take none of the short cuts of stored vectors. */
  private static void compare(Connection connection, String key, String where, Object query)
      throws SQLException {
    String sql = "SELECT id, %s AS d FROM t WHERE %s ORDER BY d %s LIMIT 12";
    String order = key.startsWith("1") ? "DESC" : "";
    String plain = key.replace("v <", "CASE WHEN id >= 0 THEN v::vector END <");
    assertThat(Sql.rows(connection, sql.formatted(key, where, order), query))
        .as(key + " where " + where)
        .isEqualTo(Sql.rows(connection, sql.formatted(plain, where, order + ", _rowaddr"), query));
  }
}
