package io.lancejdbc.storage.sdk.scan;

import io.lancejdbc.engine.column.VectorValue;
import io.lancejdbc.engine.function.vector.VectorMath;
import io.lancejdbc.format.RowAddress;
import io.lancejdbc.format.file.MetadataCache;
import io.lancejdbc.format.table.Fragment;
import java.util.List;
import java.util.stream.LongStream;
import org.roaringbitmap.RoaringBitmap;

/**
 * The rows of a fragment whose vectors may be at distance NaN, and which Lance leaves out of an
 * index. They are found once for a fragment's files.
 *
 * @param zero those that have no angle
 */
record UndefinedVectors(RoaringBitmap notFinite, RoaringBitmap zero)
    implements MetadataCache.Weighted {
  /** Returns the addresses of a column's rows of this kind, some of which may be deleted. */
  static long[] addresses(FragmentVectors column, boolean angular) {
    LongStream.Builder addresses = LongStream.builder();
    for (Fragment fragment : column.fragments()) {
      UndefinedVectors found = of(column, fragment);
      for (int row : angular ? RoaringBitmap.or(found.notFinite, found.zero) : found.notFinite) {
        addresses.add(RowAddress.of(fragment.id(), row));
      }
    }
    return addresses.build().toArray();
  }

  private static UndefinedVectors of(FragmentVectors column, Fragment fragment) {
    Object key = List.of(UndefinedVectors.class, column.key(fragment));
    return column.attempt(
        () -> MetadataCache.get(key, UndefinedVectors.class, () -> find(column, fragment)));
  }

  private static UndefinedVectors find(FragmentVectors column, Fragment fragment) {
    UndefinedVectors found = new UndefinedVectors(new RoaringBitmap(), new RoaringBitmap());
    column.read(
        fragment,
        (first, vectors) -> {
          for (int i = 0; i < vectors.size(); i++) {
            VectorValue vector = vectors.get(i);
            double norm = vector == null ? 1 : VectorMath.norm(vector);
            if (norm == 0) {
              found.zero.add(first + i);
            } else if (!Double.isFinite(norm)) {
              found.notFinite.add(first + i);
            }
          }
        });
    return found;
  }

  @Override
  public long bytes() {
    return notFinite.getLongSizeInBytes() + zero.getLongSizeInBytes();
  }
}
