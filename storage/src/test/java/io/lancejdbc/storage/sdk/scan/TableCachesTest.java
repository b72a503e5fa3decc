package io.lancejdbc.storage.sdk.scan;

import static io.lancejdbc.testing.LanceTables.column;
import static io.lancejdbc.testing.LanceTables.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.sdk.NativeTables;
import io.lancejdbc.storage.sdk.version.TableCaches;
import io.lancejdbc.testing.LanceTables;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TableCachesTest {
  @Test
  void versionsShareCachesButDoNotPileUpInThem(@TempDir Path directory) {
    Path table = directory.resolve("t.lance");
    TableLocation location = new TableLocation("main", "t", table.toString(), Map.of());
    List<TableColumn> columns = List.of(column("id", DataType.INTEGER));
    LanceTables.write(table, columns, List.of(row(0)));
    List<TableCaches> used = new ArrayList<>();
    try (NativeTables datasets = new NativeTables()) {
      for (int version = 1; version <= 70; version++) {
        try (LanceSnapshot snapshot = datasets.open(location, null, new Cancellation())) {
          assertThat(snapshot.rowCount()).isEqualTo(version);
          used.add(snapshot.handle().get().caches().get());
        }
        LanceTables.append(table, columns, List.of(row(version)));
      }
    }
    assertThat(used.stream().distinct()).hasSize(2);
  }
}
