package io.lancejdbc.storage.sdk.scan;

import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.OutOfLine;
import io.lancejdbc.engine.column.VectorValue;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.function.vector.VectorOperands;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.format.file.Rows;
import io.lancejdbc.format.table.Fragment;
import io.lancejdbc.storage.filter.StoredPath;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Reads a column of vectors fragment by fragment, for what the process keeps about its files. */
final class FragmentVectors {
  private final LanceSnapshot table;
  private final ExecutionContext context;
  private final StoredRows source;
  private final Expression read;
  private final int field;

  /** Takes the vectors of consecutive rows; null where one is or holds a NULL. */
  interface Reader {
    void accept(int firstRow, List<@Nullable VectorValue> vectors);
  }

  /** Takes a column, or a struct's field, that can be indexed. */
  FragmentVectors(LanceSnapshot table, Expression vector, ExecutionContext context) {
    this.table = table;
    this.context = context;
    int column = Expressions.columns(vector).nextSetBit(0);
    source = new StoredRows(table, List.of(StoredPath.column(column, table.schema())), context);
    read = Expressions.mapColumns(vector, index -> 0);
    List<String> names = Objects.requireNonNull(StoredPath.indexableNames(vector, table.schema()));
    field = table.manifest().schema().fieldsTo(names).get(names.size() - 1).id();
  }

  int dimension() {
    return read.type().precision();
  }

  <T> T attempt(OutOfLine.Computation<T, IOException> work) {
    return source.attempt(work);
  }

  List<Fragment> fragments() {
    return source.attempt(table.manifest()::fragments);
  }

  int rows(Fragment fragment) {
    return source.attempt(fragment::physicalRows);
  }

  /** Identifies the column in every version. */
  Object key() {
    return List.of(table.location(), field);
  }

  /** Identifies a fragment's vectors in every version, whatever is deleted from it. */
  Object key(Fragment fragment) {
    return List.of(key(), fragment.entry().getFilesList());
  }

  /** Reads all rows of a fragment, the deleted ones too. */
  void read(Fragment fragment, Reader reader) {
    Evaluator evaluator = Evaluators.compile(read, context);
    AtomicInteger next = new AtomicInteger();
    Streams.drain(
        context,
        source.read(fragment, Rows.range(0, rows(fragment))),
        batch -> {
          Column column = evaluator.evaluate(batch).decode();
          List<@Nullable VectorValue> vectors = new ArrayList<>(batch.size());
          for (int row = 0; row < batch.size(); row++) {
            vectors.add(
                column.get(row) instanceof List<?> list ? VectorOperands.read(list, false) : null);
          }
          reader.accept(next.getAndAdd(batch.size()), vectors);
        });
  }
}
