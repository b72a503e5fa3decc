package io.lancejdbc.storage.sdk.index;

import static io.lancejdbc.testing.LanceTables.column;
import static io.lancejdbc.testing.LanceTables.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.index.Tokenizer;
import io.lancejdbc.testing.LanceTables;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lance.index.IndexType;
import org.lance.ipc.FullTextQuery;
import org.lance.ipc.LanceScanner;
import org.lance.ipc.ScanOptions;

/** Pins wrong answers of the SDK. When one of these fails, its workaround can go. */
class SdkSearchFaultsTest {
  private static final List<TableColumn> COLUMNS = List.of(column("body", DataType.VARCHAR));

  @TempDir Path dataset;

  @BeforeEach
  void write() {
    LanceTables.write(dataset, COLUMNS, List.of(row("quick fox"), row("fix")));
    LanceTables.with(
        dataset,
        table ->
            table.createIndex(
                org.lance.index.IndexOptions.builder(
                        List.of("body"),
                        IndexType.INVERTED,
                        IndexBuilds.parameters("INVERTED", Tokenizer.DEFAULT.settings(), 0))
                    .build()));
  }

  @Test
  void andPassesOverAWordThatTheIndexLacks() {
    assertThat(hits(allOf("quick zebra", 0))).isOne();
  }

  @Test
  void fuzzyAndDemandsEverySimilarWord() {
    assertThat(hits(allOf("quick fox", 1))).isZero();
  }

  @Test
  void aPhraseMissesRowsOutsideTheIndex() {
    LanceTables.append(dataset, COLUMNS, List.of(row("quick fox")));

    assertThat(hits(FullTextQuery.phrase("quick fox", "body"))).isOne();
  }

  private static FullTextQuery allOf(String words, int fuzziness) {
    return FullTextQuery.match(
        words, "body", 1, Optional.of(fuzziness), 50, FullTextQuery.Operator.AND, 0);
  }

  private int hits(FullTextQuery query) {
    int[] count = {0};
    ScanOptions search =
        new ScanOptions.Builder().columns(List.of("_score")).fullTextQuery(query).build();
    LanceTables.with(
        dataset,
        table -> {
          try (LanceScanner scanner = table.newScan(search);
              ArrowReader reader = scanner.scanBatches()) {
            while (reader.loadNextBatch()) {
              count[0] += reader.getVectorSchemaRoot().getRowCount();
            }
          } catch (Exception e) {
            throw new AssertionError(e);
          }
        });
    return count[0];
  }
}
