package io.lancejdbc.catalog.search;

import io.lancejdbc.catalog.TableSnapshot;
import io.lancejdbc.catalog.scan.ScratchTable;
import io.lancejdbc.catalog.scan.SearchableTable;
import io.lancejdbc.engine.buffer.Batches;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.node.PlanNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.lance.index.IndexType;

/** Text that no stored index covers, copied to memory and indexed there. */
final class TextCopy implements ExecutionContext.SharedState {
  static final long MOST_ROWS = 200_000;
  private static final long MOST_BYTES = 64L << 20;

  private final TableSnapshot copy;
  private final List<Tokenizer> tokenizers;
  private final long[] keys;

  private TextCopy(TableSnapshot copy, List<Tokenizer> tokenizers, long[] keys) {
    this.copy = copy;
    this.tokenizers = tokenizers;
    this.keys = keys;
  }

  /**
   * Copies rows of a key and then one VARCHAR for each tokenizer.
   *
   * @param tooLarge gives the error for more text than belongs in memory
   */
  static TextCopy of(
      SearchScope scope,
      PlanNode rows,
      List<Tokenizer> tokenizers,
      Supplier<QueryException> tooLarge) {
    java.util.stream.LongStream.Builder keys = java.util.stream.LongStream.builder();
    List<Batch> texts = new ArrayList<>();
    long bytes = 0;
    try (Operator source = rows.open(scope.context())) {
      for (Batch batch = source.next(); batch != null; batch = source.next()) {
        Arrays.stream(batch.column(0).longs().values(), 0, batch.size()).forEach(keys);
        Batch text =
            new Batch(batch.columns().subList(1, batch.columns().size()), batch.size()).decode();
        texts.add(text);
        bytes += Batches.heapColumns(text).stream().mapToLong(HeapColumn::estimatedBytes).sum();
        if (bytes > MOST_BYTES) {
          throw tooLarge.get();
        }
      }
    }
    List<String> names = names(tokenizers.size());
    TableSnapshot copy =
        ScratchTable.of(
            scope.table(),
            names,
            texts,
            dataset -> {
              for (int i = 0; i < names.size(); i++) {
                dataset.createIndex(
                    org.lance.index.IndexOptions.builder(
                            List.of(names.get(i)),
                            IndexType.INVERTED,
                            tokenizers.get(i).parameters())
                        .build());
              }
            },
            scope.cancellation());
    return new TextCopy(copy, tokenizers, keys.build().toArray());
  }

  private static List<String> names(int count) {
    return IntStream.range(0, count).mapToObj(column -> "text" + column).toList();
  }

  TextIndex index(SearchScope scope) {
    return new TextIndex(
        scope,
        Objects.requireNonNull(SearchableTable.of(copy)),
        names(tokenizers.size()),
        tokenizers);
  }

  /** Returns hits in the copy as hits in the rows that were copied. */
  List<Hit> original(List<Hit> hits) {
    return hits.stream().map(hit -> new Hit(keys[(int) hit.key()], hit.score())).toList();
  }

  Set<Long> keys() {
    return Arrays.stream(keys).boxed().collect(Collectors.toSet());
  }

  @Override
  public void close() {
    copy.close();
  }
}
