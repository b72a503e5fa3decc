package io.lancejdbc.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.lancejdbc.engine.column.VectorValue;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.testing.LanceTables;
import io.lancejdbc.testing.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;

/** A table of random vectors, with the same rows in memory for a search by brute force. */
final class Points {
  static final int DIMENSION = 8;
  static final List<TableColumn> COLUMNS =
      List.of(
          LanceTables.column("id", DataType.INTEGER),
          LanceTables.column("tag", DataType.VARCHAR),
          LanceTables.column("v", DataType.vector(DIMENSION, Float.SIZE)));

  private final Random random = new Random(4);
  private final List<Point> live = new ArrayList<>();
  private final Path dataset;
  private int nextId;

  /** The vector is null in some rows, and zero in others. */
  record Point(int id, String tag, float[] vector) {}

  /** Writes four fragments. */
  Points(Path dataset, int count, boolean stableRowIds) {
    this.dataset = dataset;
    LanceTables.write(
        dataset,
        LanceTables.schema(COLUMNS),
        more(count),
        new LanceTables.Layout(count / 4, null, stableRowIds));
  }

  void append(int count) {
    LanceTables.append(dataset, COLUMNS, more(count));
  }

  void deleteEvery(int step) {
    LanceTables.delete(dataset, "id % " + step + " = 1");
    live.removeIf(point -> point.id % step == 1);
  }

  float[] vector() {
    float[] vector = new float[DIMENSION];
    for (int i = 0; i < DIMENSION; i++) {
      vector[i] = (float) random.nextGaussian();
    }
    return vector;
  }

  private List<List<Object>> more(int count) {
    List<List<Object>> rows = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      int id = nextId++;
      float[] vector = id % 97 == 5 ? null : id % 101 == 7 ? new float[DIMENSION] : vector();
      String tag = id % 200 == 0 ? "rare" : id % 3 == 0 ? "red" : "blue";
      live.add(new Point(id, tag, vector));
      rows.add(LanceTables.row((long) id, tag, vector == null ? null : VectorValue.of(vector)));
    }
    return rows;
  }

  /** Returns the rows that pass a test, nearest first, then those at NaN and those at NULL. */
  List<Point> sorted(String metric, float[] query, Predicate<Point> test) {
    ToDoubleFunction<Point> distance =
        point -> point.vector == null ? 0 : distance(metric, point.vector, query);
    return live.stream()
        .filter(test)
        .sorted(
            Comparator.comparing((Point point) -> point.vector == null)
                .thenComparingDouble(distance))
        .toList();
  }

  static double distance(String metric, float[] left, float[] right) {
    double squares = 0;
    double dot = 0;
    double leftNorm = 0;
    double rightNorm = 0;
    for (int i = 0; i < left.length; i++) {
      squares += Math.pow((double) left[i] - right[i], 2);
      dot += (double) left[i] * right[i];
      leftNorm += Math.pow(left[i], 2);
      rightNorm += Math.pow(right[i], 2);
    }
    return switch (metric) {
      case "l2" -> Math.sqrt(squares);
      case "dot" -> 1 - dot;
      default -> 1 - dot / Math.sqrt(leftNorm * rightNorm);
    };
  }

  static List<String> ids(List<Point> points, int offset, int limit) {
    return points.stream()
        .skip(offset)
        .limit(limit)
        .map(point -> String.valueOf(point.id))
        .toList();
  }

  /** Returns the ids that a sort gives, having checked each row's tag and distance. */
  List<String> search(
      Connection connection, String metric, float[] query, String where, int offset, int limit)
      throws SQLException {
    String sql =
        "SELECT id, tag, %s_distance(v, ?) AS d FROM points WHERE %s ORDER BY d LIMIT ? OFFSET ?";
    List<List<String>> rows =
        Sql.rows(connection, sql.formatted(metric, where), query, limit, offset);
    for (List<String> row : rows) {
      Point point =
          live.stream()
              .filter(each -> each.id == Integer.parseInt(row.get(0)))
              .findFirst()
              .orElseThrow();
      assertThat(row.get(1)).isEqualTo(point.tag);
      if (point.vector == null) {
        assertThat(row.get(2)).isNull();
      } else {
        assertThat(Double.parseDouble(row.get(2)))
            .isCloseTo(distance(metric, point.vector, query), within(1e-12));
      }
    }
    return rows.stream().map(row -> row.get(0)).toList();
  }
}
