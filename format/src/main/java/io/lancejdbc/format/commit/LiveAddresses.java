package io.lancejdbc.format.commit;

import io.lancejdbc.format.RowAddress;
import io.lancejdbc.format.table.Fragment;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.Queue;
import org.roaringbitmap.IntIterator;
import org.roaringbitmap.RoaringBitmap;

/** The addresses of the rows of some fragments that are not deleted, in their stored order. */
final class LiveAddresses implements PrimitiveIterator.OfLong {
  private final Queue<Part> parts = new ArrayDeque<>();

  private record Part(int fragment, IntIterator offsets) {}

  LiveAddresses(List<Fragment> fragments) throws IOException {
    for (Fragment fragment : fragments) {
      RoaringBitmap live = RoaringBitmap.flip(fragment.deletions(), 0L, fragment.physicalRows());
      if (!live.isEmpty()) {
        parts.add(new Part(fragment.id(), live.getIntIterator()));
      }
    }
  }

  @Override
  public boolean hasNext() {
    return !parts.isEmpty();
  }

  @Override
  public long nextLong() {
    Part part = parts.element();
    long address = RowAddress.of(part.fragment(), part.offsets().next());
    if (!part.offsets().hasNext()) {
      parts.remove();
    }
    return address;
  }
}
