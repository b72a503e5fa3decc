package io.lancejdbc.jdbc.arrow;

import static io.lancejdbc.testing.LanceTables.column;
import static io.lancejdbc.testing.LanceTables.row;
import static io.lancejdbc.testing.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lancejdbc.api.LanceStream;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.session.Session;
import io.lancejdbc.session.arrow.ArrowRows;
import io.lancejdbc.session.config.ConnectionConfig;
import io.lancejdbc.storage.catalog.TableOpener;
import io.lancejdbc.testing.FolderContents;
import io.lancejdbc.testing.LanceTables;
import io.lancejdbc.testing.SampleCatalog;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Properties;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.Test;
import org.lance.WriteParams;

class ArrowExportTest extends ArrowFixture {
  private static final String SERIES = "SELECT i, 'row ' || i AS s FROM range(20000) r(i)";

  private void copyAllTypes() throws IOException {
    FolderContents.copy(
        SampleCatalog.directory().resolve("all_types.lance"), folder.resolve("t.lance"));
  }

  private void assertSameRows(String sql, Object... parameters) throws SQLException, IOException {
    List<List<String>> expected = Sql.rows(connection, sql, parameters);
    assertThat(rows(arrow.query(allocator, sql, parameters))).as(sql).isEqualTo(expected);
    assertThat(rows(arrow.export(sql, parameters))).as(sql).isEqualTo(expected);
  }

  @Test
  void givesEveryTypeWhetherCopiedOrComputed() throws SQLException, IOException {
    copyAllTypes();
    assertSameRows("SELECT * FROM t");
    assertSameRows("SELECT * FROM t ORDER BY id DESC");
    assertSameRows("SELECT * FROM t WHERE id % 2 = ?", 1);
    assertSameRows("SELECT * FROM t WHERE id = 3");
    assertSameRows("SELECT * FROM t LIMIT 1 OFFSET 1");
    assertSameRows("SELECT * FROM t a LEFT JOIN t b ON a.id = b.id + 1 ORDER BY 1");
    assertSameRows(
        "SELECT count(*), avg(c_decimal), NULL, [NULL], INTERVAL '14' MONTH, max(c_struct.x) FROM"
            + " t");
    assertSameRows("DESCRIBE t");
    assertSameRows(SERIES);
  }

  @Test
  void storedColumnsKeepTheirTypes() throws SQLException, IOException {
    ArrowType half = new ArrowType.FloatingPoint(FloatingPointPrecision.HALF);
    Schema stored =
        new Schema(
            List.of(
                Field.notNullable("u8", new ArrowType.Int(8, false)),
                Field.nullable("u64", new ArrowType.Int(64, false)),
                Field.nullable("f16", half),
                Field.nullable("text", ArrowType.LargeUtf8.INSTANCE),
                Field.nullable("pair", new ArrowType.FixedSizeBinary(2)),
                Field.nullable("at", new ArrowType.Timestamp(TimeUnit.SECOND, "Asia/Tokyo")),
                new Field(
                    "list",
                    FieldType.nullable(ArrowType.LargeList.INSTANCE),
                    List.of(Field.nullable("item", half)))));
    LanceTables.write(
        folder.resolve("t.lance"),
        stored,
        List.of(
            row(
                255,
                new BigDecimal("18446744073709551615"),
                1.5,
                "é",
                new byte[] {1, 2},
                Instant.EPOCH,
                row(2.5, null)),
            row(0, null, null, null, null, null, null)),
        LanceTables.Layout.DEFAULT);
    for (String clause : List.of("", "ORDER BY u8", "WHERE false")) {
      try (LanceStream stream = arrow.export("SELECT * FROM t " + clause);
          ArrowReader reader = importing(stream)) {
        assertThat(reader.getVectorSchemaRoot().getSchema().getFields())
            .isEqualTo(stored.getFields());
      }
      assertSameRows("SELECT * FROM t " + clause);
    }
  }

  @Test
  void dictionariesAndBlobsGiveTheirValues() throws SQLException, IOException {
    LanceTables.writeDictionary(
        folder.resolve("d.lance"), List.of("a", "b"), WriteParams.WriteMode.CREATE);
    LanceTables.writeDictionary(
        folder.resolve("d.lance"), List.of("c", "a"), WriteParams.WriteMode.APPEND);
    assertSameRows("SELECT * FROM d");
    LanceTables.write(
        folder.resolve("b.lance"),
        List.of(column("c", DataType.BLOB)),
        List.of(row((Object) new byte[] {7}), row((Object) null), row((Object) new byte[0])));
    assertThat(rows(arrow.export("SELECT c FROM b"))).hasToString("[[\\x07], [null], [\\x]]");
  }

  @Test
  void duckDbReadsTheSameRows() throws SQLException, IOException {
    copyAllTypes();
    String plain =
        "id, c_boolean, c_tinyint, c_bigint, c_decimal, c_wide, c_varchar, c_json, c_date";
    String nested =
        "c_array[3], c_struct.label, c_structs[2].x, c_vector[2], c_map['a'], CAST(c_nanos AS"
            + " VARCHAR)";
    for (String source : List.of("t", "t ORDER BY id DESC")) {
      assertThat(
              duckDb(
                  arrow.export("SELECT * FROM " + source),
                  "SELECT " + plain + ", " + nested + " FROM s"))
          .isEqualTo(Sql.rows(connection, "SELECT " + plain + ", " + nested + " FROM " + source));
    }
    assertThat(duckDb(arrow.export(SERIES), "SELECT * FROM s"))
        .isEqualTo(Sql.rows(connection, SERIES));
    assertThat(duckDb(arrow.export(SERIES), "SELECT i FROM s LIMIT 1")).hasToString("[[0]]");
    assertThat(duckDb(arrow.export(SERIES), "SELECT 1")).hasToString("[[1]]");
  }

  @Test
  void closingReleasesHoweverMuchWasRead() throws SQLException, IOException {
    long before = TableOpener.allocatedBytes();
    LanceStream unread = arrow.export(SERIES);
    unread.close();
    unread.close();
    assertThatThrownBy(unread::address).isInstanceOf(IllegalStateException.class);

    LanceStream partly = arrow.export(SERIES);
    try (ArrowReader reader = importing(partly)) {
      assertThat(reader.loadNextBatch()).isTrue();
      partly.close();
      assertThat(reader.getVectorSchemaRoot().getVector(1).getObject(5)).hasToString("row 5");
      assertThatThrownBy(reader::loadNextBatch).hasMessageContaining("closed");
    }
    assertThat(TableOpener.allocatedBytes()).isEqualTo(before);

    ArrowReader reader = arrow.query(allocator, SERIES);
    reader.loadNextBatch();
    connection.close();
    assertThatThrownBy(reader::loadNextBatch).hasCauseInstanceOf(SQLException.class);
    reader.close();
    reader.close();
    assertFails("08003", () -> arrow.export(SERIES));
  }

  @Test
  void failuresReachTheConsumer() {
    assertFails("42P01", () -> arrow.export("SELECT * FROM missing"));
    assertFails("22012", () -> arrow.query(allocator, "SELECT 1 / 0"));
    assertFails("07001", () -> arrow.export("SELECT ?"));
    assertFails("07005", () -> arrow.export("COMMIT"));
    assertFails("0A000", () -> arrow.export("SELECT 1 AS \"a\0b\""));
    String late = "SELECT 1 / (i - 19000) FROM range(20000) r(i)";
    assertThatThrownBy(() -> rows(arrow.export(late))).hasMessageContaining("22012");
    assertThatThrownBy(() -> duckDb(arrow.export(late), "SELECT * FROM s"))
        .hasMessageContaining("22012");
  }

  @Test
  void failedAllocationOfABatchLeaksNothing() throws SQLException, IOException {
    copyAllTypes();
    for (String sql : List.of("SELECT * FROM t", "SELECT * FROM t ORDER BY id DESC")) {
      int failures = 0;
      for (long limit = 0; ; limit += 7 + limit / 8) {
        try (BufferAllocator small = allocator.newChildAllocator("small", 0, limit)) {
          assertThat(rows(arrow.query(small, sql))).hasSize(3);
          break;
        } catch (IOException e) {
          assertThat(((SQLException) e.getCause()).getSQLState()).isEqualTo("53200");
          failures++;
        }
      }
      assertThat(failures).isGreaterThan(10);
    }
  }

  @Test
  void failedAllocationOfAStreamLeaksNothing() throws IOException {
    copyAllTypes();
    try (Session session =
        Session.open(ConnectionConfig.parse("jdbc:lance:" + folder, new Properties()))) {
      int failures = 0;
      for (long limit = 0; ; limit += 23 + limit / 8) {
        ArrowRows rows =
            ArrowRows.query(session, session.parse("SELECT id, c_structs FROM t"), List.of());
        try (BufferAllocator small = allocator.newChildAllocator("small", 0, limit)) {
          ExportedStream.of(small, rows, connection).close();
          break;
        } catch (QueryException e) {
          assertThat(e.getSuppressed()).isEmpty();
          assertThat(e.state()).isEqualTo(SqlState.MEMORY_LIMIT);
          failures++;
        }
      }
      assertThat(failures).isGreaterThan(5);
    }
  }
}
