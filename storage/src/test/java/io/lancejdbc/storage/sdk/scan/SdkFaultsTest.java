package io.lancejdbc.storage.sdk.scan;

import static io.lancejdbc.testing.LanceTables.column;
import static io.lancejdbc.testing.LanceTables.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lancejdbc.engine.arrow.ArrowColumn;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.sdk.version.Scanners;
import io.lancejdbc.testing.LanceTables;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.LargeVarBinaryVector;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lance.index.IndexType;
import org.lance.ipc.ScanOptions;

/**
 * The faults of the Lance SDK that scans work around. When one of these fails after an upgrade, the
 * class that its comment names can do without that workaround.
 */
class SdkFaultsTest {
  private static final List<TableColumn> X = List.of(column("x", DataType.INTEGER));
  private static final List<List<Object>> ROWS =
      List.of(row(1), row(2), row(3), row(4), row((Object) null));

  @TempDir Path directory;

  /** {@link Term#join} and {@link Domain}. */
  @Test
  void inListsAreMergedWrongly() {
    LanceTables.write(table(), X, ROWS);
    assertThat(filter("x IN (1, 2, 3, 4) AND NOT (x IN (1, 2))")).hasSize(4);
    assertThat(filter("x NOT IN (1, 2) OR x NOT IN (3, 4)")).containsNull();
  }

  /** {@link FloatScale}. */
  @Test
  void negativeZeroIsNotZero() {
    LanceTables.write(table(), List.of(column("x", DataType.DOUBLE)), List.of(row(-0.0)));
    assertThat(filter("x = 0.0")).isEmpty();
  }

  /** {@link IntegerScale}. */
  @Test
  void aTimestampLiteralIsCutToTheColumnsUnit() {
    LanceTables.write(
        table(),
        List.of(column("x", DataType.timestamp(0))),
        List.of(row(LocalDateTime.of(2030, 1, 1, 0, 0))));
    assertThat(filter("x = TIMESTAMP '2030-01-01 00:00:00.5'")).hasSize(1);
  }

  /** {@link LanceText} and {@link ScanProjection}. */
  @Test
  void emojiAndBackticksCannotBePassed() {
    LanceTables.write(
        table(),
        List.of(column("x", DataType.VARCHAR), column("a`b", DataType.INTEGER)),
        List.of(row("😀", 1)));
    assertThatThrownBy(
            () -> read(new ScanOptions.Builder().columns(List.of("x")).filter("x = '😀'")))
        .hasMessageContaining("utf-8");
    assertThatThrownBy(() -> read(new ScanOptions.Builder().columns(List.of("`a``b`"))))
        .hasMessageContaining("No field named");
  }

  /** {@link Terms}. */
  @Test
  void aBitmapIndexRefusesAPrefix() {
    LanceTables.write(table(), List.of(column("x", DataType.VARCHAR)), List.of(row("ab")));
    LanceTables.index(table(), "x", IndexType.BITMAP);
    assertThatThrownBy(() -> filter("x LIKE 'a%'")).isInstanceOf(UncheckedIOException.class);
  }

  /** {@link IndexTrust}. */
  @Test
  void aZoneMapLosesRowsThatHaveStableIds() {
    LanceTables.write(
        table(),
        LanceTables.schema(X),
        List.of(row(1), row(1), row(1)),
        new LanceTables.Layout(1, null, true));
    LanceTables.index(table(), "x", IndexType.ZONEMAP);
    assertThat(filter("x = 1")).hasSizeLessThan(3);
  }

  /** {@link LegacyScan}. */
  @Test
  void aCutBatchShiftsBooleans() {
    Schema schema = LanceTables.schema(List.of(column("x", DataType.BOOLEAN)));
    LanceTables.write(
        table(),
        schema,
        List.of(row(true), row(false)),
        new LanceTables.Layout(9, "legacy", false));
    assertThat(read(new ScanOptions.Builder().offset(1).limit(1))).containsExactly(true);
  }

  /** {@code Jsonb}, which must agree with Lance on the text of what Lance stores. */
  @Test
  void jsonCanArriveInItsBinaryForm() {
    List<String> documents =
        List.of(
            "{\"a\":[1,-2,70000,-5000000000,18446744073709551615,0,1.5,null,true,false],\"b\":{\"é\\n"
                + "\":\"\\\"\"},\"c\":{}}",
            "[]",
            "\"text\"",
            "7");
    LanceTables.write(
        table(),
        List.of(column("x", DataType.JSON)),
        documents.stream().map(text -> row(text)).toList());
    LanceTables.with(
        table(),
        dataset -> {
          try (ArrowReader reader = dataset.take(List.of(0L, 1L, 2L, 3L), List.of("x"))) {
            reader.loadNextBatch();
            FieldVector vector = reader.getVectorSchemaRoot().getVector(0);
            assertThat(vector).isInstanceOf(LargeVarBinaryVector.class);
            assertThat(
                    IntStream.range(0, 4)
                        .mapToObj(ArrowColumn.of(vector, DataType.JSON, reader)::get))
                .isEqualTo(documents);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  private Path table() {
    return directory.resolve("t.lance");
  }

  private List<Object> filter(String text) {
    return read(new ScanOptions.Builder().filter(text));
  }

  private List<Object> read(ScanOptions.Builder options) {
    List<Object> values = new ArrayList<>();
    LanceTables.with(
        table(),
        dataset -> {
          try (ArrowReader reader = Scanners.open(dataset, options.build())) {
            while (reader.loadNextBatch()) {
              FieldVector vector = reader.getVectorSchemaRoot().getVector(0);
              IntStream.range(0, vector.getValueCount())
                  .forEach(row -> values.add(vector.getObject(row)));
            }
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
    return values;
  }
}
