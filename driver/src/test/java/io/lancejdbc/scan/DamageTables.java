package io.lancejdbc.scan;

import com.google.common.collect.Iterables;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.StructField;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.testing.LanceTables;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.lance.index.IndexType;

/** The tables that {@link DamageSearch} damages, and queries that read all their files. */
final class DamageTables {
  private static final int ROWS = 600;
  private static final Map<String, String> FILE_VERSIONS =
      new TreeMap<>(Map.of("v0_1", "0.1", "v2_0", "2.0", "v2_1", "2.1", "v2_2", "2.2"));
  private static final String NEAREST = "SELECT id FROM vector_search('t', 'v', [1, 2, 3, 4], 5)";
  private static final List<Indexed> INDEXED =
      List.of(
          new Indexed("btree", "id", "SELECT name FROM t WHERE id = 77"),
          new Indexed("bitmap", "name", "SELECT id FROM t WHERE name = 'word 7'"),
          new Indexed("zonemap", "id", "SELECT name FROM t WHERE id = 77"),
          new Indexed("bloom_filter", "id", "SELECT name FROM t WHERE id = 77"),
          new Indexed("label_list", "tags", "SELECT id FROM t WHERE array_contains(tags, 't3')"),
          new Indexed("inverted", "name", "SELECT id FROM full_text_search('t', 'name', 'word')"),
          new Indexed("ivf_flat", "v", NEAREST),
          new Indexed("ivf_pq", "v", NEAREST),
          new Indexed("ivf_hnsw_sq", "v", NEAREST));

  private record Indexed(String method, String column, String query) {}

  private DamageTables() {}

  static List<String> having(String folder) {
    return folder.equals("_indices")
        ? INDEXED.stream().map(Indexed::method).toList()
        : List.copyOf(FILE_VERSIONS.keySet());
  }

  static List<String> queries(String table) {
    return FILE_VERSIONS.containsKey(table)
        ? List.of("SELECT * FROM t", "SELECT * FROM t LIMIT 3 OFFSET 400")
        : INDEXED.stream().filter(i -> i.method().equals(table)).map(Indexed::query).toList();
  }

  static void write(Path catalog) throws IOException, SQLException {
    Files.createDirectories(catalog);
    for (String kind : Iterables.concat(having("data"), having("_indices"))) {
      write(catalog, kind, kind);
    }
  }

  /** Writes a table of a kind: a file version, or a method of index. */
  static Path write(Path catalog, String name, String kind) throws SQLException {
    Path table = catalog.resolve(name + ".lance");
    writeRows(table, FILE_VERSIONS.getOrDefault(kind, "2.1"));
    Indexed index = INDEXED.stream().filter(i -> i.method().equals(kind)).findAny().orElse(null);
    if (kind.equals("bloom_filter")) {
      LanceTables.index(table, index.column(), IndexType.BLOOM_FILTER);
    } else if (index != null) {
      try (Connection connection = Sql.connect(catalog)) {
        Sql.execute(
            connection, "CREATE INDEX ON %s USING %s (%s)".formatted(name, kind, index.column()));
      }
    }
    return table;
  }

  private static void writeRows(Path table, String fileVersion) {
    List<TableColumn> columns =
        List.of(
            LanceTables.column("id", DataType.INTEGER),
            LanceTables.column("name", DataType.VARCHAR),
            LanceTables.column("tags", DataType.array(DataType.VARCHAR)),
            LanceTables.column(
                "info",
                DataType.struct(
                    List.of(
                        new StructField("x", DataType.DOUBLE),
                        new StructField("s", DataType.VARCHAR)))),
            LanceTables.column("v", DataType.vector(4, 32)));
    LanceTables.write(
        table,
        LanceTables.schema(columns),
        IntStream.range(0, ROWS).mapToObj(DamageTables::row).toList(),
        new LanceTables.Layout(ROWS / 2, fileVersion, false));
    LanceTables.delete(table, "id % 50 = 3");
  }

  private static List<Object> row(int id) {
    return LanceTables.row(
        id,
        id % 11 == 0 ? null : "word " + id % 20,
        IntStream.range(0, id % 4).mapToObj(i -> "t" + (id + i) % 7).toList(),
        List.of(id / 3.0, "s" + id),
        List.of(id % 17f, id % 5f, id / 100f, 1f));
  }
}
