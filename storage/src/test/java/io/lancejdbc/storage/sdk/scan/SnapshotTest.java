package io.lancejdbc.storage.sdk.scan;

import static io.lancejdbc.testing.LanceTables.column;
import static io.lancejdbc.testing.LanceTables.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.lancejdbc.engine.arrow.ArrowFields;
import io.lancejdbc.engine.column.BlobValue;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.ExecutionSettings;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Parameter;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.StructField;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.ScanRequest;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableIndex;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.TableSnapshot;
import io.lancejdbc.storage.catalog.TableOpener;
import io.lancejdbc.storage.sdk.NativeTables;
import io.lancejdbc.storage.sdk.runtime.RefCounted;
import io.lancejdbc.storage.sdk.version.TableVersion;
import io.lancejdbc.testing.LanceTables;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lance.index.IndexType;

class SnapshotTest {
  private static final List<TableColumn> BLOBS = List.of(column("b", DataType.BLOB));

  @TempDir Path directory;

  @Test
  void describesItsTable() {
    DataType struct = DataType.struct(List.of(new StructField("x", DataType.INTEGER)));
    Map<String, String> metadata =
        Map.of("lance-schema:unenforced-primary-key", "true", "comment", "The key");
    Field id =
        new Field("id", new FieldType(false, new ArrowType.Int(32, true), null, metadata), null);
    Schema schema =
        new Schema(List.of(id, ArrowFields.of("s", struct, true)), Map.of("comment", "Things"));
    LanceTables.write(
        table(), schema, List.of(row(1, row(2)), row(2, null)), LanceTables.Layout.DEFAULT);
    LanceTables.index(table(), "s.x", IndexType.BLOOM_FILTER);
    LanceTables.delete(table(), "id = 2");
    try (TableOpener datasets = new TableOpener();
        TableSnapshot snapshot = open(datasets)) {
      assertThat(snapshot.columns())
          .containsExactly(
              new TableColumn("id", DataType.INTEGER, false, "The key"), column("s", struct));
      assertThat(snapshot.comment()).isEqualTo("Things");
      assertThat(snapshot.primaryKey()).containsExactly("id");
      assertThat(snapshot.indexes())
          .containsExactly(new TableIndex("s.x_idx", "BLOOM_FILTER", List.of("s.x")));
      assertThat(snapshot.rowCount()).isOne();
      assertThat(snapshot.version()).isEqualTo(3);
    }
  }

  @Test
  void connectionsShareAHandleUntilTheLastOneCloses() {
    LanceTables.write(table(), BLOBS, List.of(row((Object) new byte[] {1})));
    Operator scan;
    RefCounted<TableVersion> handle;
    TableLocation location = new TableLocation("main", "t", table().toString(), Map.of());
    try (NativeTables first = new NativeTables();
        NativeTables second = new NativeTables();
        LanceSnapshot one = first.open(location, null, new Cancellation());
        LanceSnapshot other = second.open(location, null, new Cancellation())) {
      handle = one.handle();
      assertThat(other.handle()).isSameAs(handle);
      scan = scan(one);
    }
    assertThat(scan.next().size()).isOne();
    scan.close();
    assertThat(handle.tryRetain()).isFalse();
    assertThatThrownBy(scan::next).hasFieldOrPropertyWithValue("state", SqlState.OBJECT_CLOSED);
  }

  @Test
  void aBlobOutlivesItsSnapshotButNotItsTableOrConnection() throws IOException {
    LanceTables.write(table(), BLOBS, List.of(row((Object) new byte[] {1, 2})));
    BlobValue blob;
    try (TableOpener datasets = new TableOpener()) {
      try (TableSnapshot snapshot = open(datasets);
          Operator scan = scan(snapshot)) {
        blob = (BlobValue) scan.next().column(0).get(0);
      }
      LanceTables.append(table(), BLOBS, List.of(row((Object) new byte[] {3})));
      open(datasets).close();
      assertThat(blob.readAll()).containsExactly(1, 2);
      MoreFiles.deleteRecursively(table(), RecursiveDeleteOption.ALLOW_INSECURE);
      assertThatThrownBy(blob::readAll).hasMessageContaining("gone");
      LanceTables.write(table(), BLOBS, List.of(row((Object) new byte[] {8, 9})));
      assertThatThrownBy(blob::readAll).hasMessageContaining("replaced");
    }
    assertThatThrownBy(blob::readAll).hasMessageContaining("connection is closed");
  }

  @Test
  void oneScanServesMissingAndChangingParameters() {
    LanceTables.write(
        table(), List.of(column("id", DataType.INTEGER)), List.of(row(1), row(2), row(2)));
    LanceTables.index(table(), "id", IndexType.BTREE);
    ColumnRef id = new ColumnRef(0, DataType.INTEGER, "id");
    Expression filter = Functions.call("=", id, new Parameter(0, DataType.INTEGER));
    try (TableOpener datasets = new TableOpener();
        TableSnapshot snapshot = open(datasets)) {
      PlanNode count = snapshot.count(filter, PushdownMode.AUTO);
      assertThat(count.describe(context())).endsWith("pushed=[id = ?1] indexes=[id_idx]");
      assertThat(count.describe(context(2L))).contains("pushed=[id = 2]");
      for (long value = 0; value <= 2; value++) {
        try (Operator rows = count.open(context(value))) {
          assertThat(rows.next().row(0)).containsExactly(value);
        }
      }
    }
  }

  private ExecutionContext context(Object... parameters) {
    ExecutionSettings settings =
        new ExecutionSettings(ZoneOffset.UTC, "main", 1, 1 << 20, directory);
    return new ExecutionContext(settings, List.of(parameters), new Cancellation(), Map.of());
  }

  private Path table() {
    return directory.resolve("t.lance");
  }

  private TableSnapshot open(TableOpener datasets) {
    return datasets.open(
        new TableLocation("main", "t", table().toString(), Map.of()), new Cancellation());
  }

  private Operator scan(TableSnapshot snapshot) {
    ScanRequest request =
        new ScanRequest(List.of(new ColumnRef(0, DataType.BLOB)), null, List.of(), null, null);
    return snapshot.scan(request, PushdownMode.AUTO).open(context());
  }
}
