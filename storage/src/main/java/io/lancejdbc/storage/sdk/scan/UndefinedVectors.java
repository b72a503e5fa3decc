package io.lancejdbc.storage.sdk.scan;

import com.google.common.collect.Iterables;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.VectorValue;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.function.vector.VectorMath;
import io.lancejdbc.engine.function.vector.VectorOperands;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.format.RowAddress;
import io.lancejdbc.format.file.MetadataCache;
import io.lancejdbc.format.file.Rows;
import io.lancejdbc.format.table.Fragment;
import io.lancejdbc.storage.filter.StoredPath;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * The rows of a fragment whose vectors may be at distance NaN, and which Lance leaves out of an
 * index. They are found once for a fragment's files, whatever is deleted from it later.
 *
 * @param zero those that have no angle
 */
record UndefinedVectors(RoaringBitmap notFinite, RoaringBitmap zero)
    implements MetadataCache.Weighted {
  /** Returns the addresses of a table's rows of this kind, some of which may be deleted. */
  static long[] addresses(
      LanceSnapshot table, Expression vector, boolean angular, ExecutionContext context) {
    StoredPath column =
        StoredPath.column(Expressions.columns(vector).nextSetBit(0), table.schema());
    StoredRows source = new StoredRows(table, List.of(column), context);
    List<String> names = Objects.requireNonNull(StoredPath.indexableNames(vector, table.schema()));
    int field = Iterables.getLast(table.manifest().schema().fieldsTo(names)).id();
    Evaluator vectors = Evaluators.compile(Expressions.mapColumns(vector, index -> 0), context);
    LongStream.Builder addresses = LongStream.builder();
    for (Fragment fragment : source.attempt(table.manifest()::fragments)) {
      Object key =
          List.of(UndefinedVectors.class, table.location(), field, fragment.entry().getFilesList());
      UndefinedVectors found =
          source.attempt(
              () ->
                  MetadataCache.get(
                      key, UndefinedVectors.class, () -> find(fragment, source, vectors, context)));
      for (int row : angular ? RoaringBitmap.or(found.notFinite, found.zero) : found.notFinite) {
        addresses.add(RowAddress.of(fragment.id(), row));
      }
    }
    return addresses.build().toArray();
  }

  private static UndefinedVectors find(
      Fragment fragment, StoredRows source, Evaluator vectors, ExecutionContext context)
      throws IOException {
    UndefinedVectors found = new UndefinedVectors(new RoaringBitmap(), new RoaringBitmap());
    AtomicInteger next = new AtomicInteger();
    Streams.drain(
        context,
        source.read(fragment, Rows.range(0, fragment.physicalRows())),
        batch -> {
          Column column = vectors.evaluate(batch).decode();
          int first = next.getAndAdd(batch.size());
          for (int row = 0; row < batch.size(); row++) {
            if (column.get(row) instanceof List<?> list) {
              found.note(first + row, VectorOperands.read(list, false));
            }
          }
        });
    return found;
  }

  private void note(int row, @Nullable VectorValue vector) {
    double norm = vector == null ? 1 : VectorMath.norm(vector);
    if (norm == 0) {
      zero.add(row);
    } else if (!Double.isFinite(norm)) {
      notFinite.add(row);
    }
  }

  @Override
  public long bytes() {
    return notFinite.getLongSizeInBytes() + zero.getLongSizeInBytes();
  }
}
