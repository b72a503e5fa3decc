package io.lancejdbc.format.table;

import io.lancejdbc.format.MalformedFileException;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.roaringbitmap.IntIterator;
import org.roaringbitmap.RoaringBitmap;

/** Reads Roaring bitmaps, which the library takes on trust. */
public final class Bitmaps {
  private Bitmaps() {}

  /** Reads a bitmap of at most some number of values, none of them negative. */
  public static RoaringBitmap parse(ByteBuffer bytes, int maxCount) throws MalformedFileException {
    RoaringBitmap stored = new RoaringBitmap();
    RoaringBitmap checked = new RoaringBitmap();
    try {
      stored.deserialize(bytes);
      long count = stored.getLongCardinality();
      int previous = -1;
      IntIterator values = stored.getIntIterator();
      for (; count > 0 && count <= maxCount && values.hasNext(); count--) {
        int value = values.next();
        if (value <= previous) {
          break;
        }
        checked.add(value);
        previous = value;
      }
      if (count == 0 && !values.hasNext()) {
        return checked;
      }
    } catch (IOException | RuntimeException e) {
      throw new MalformedFileException("a bitmap cannot be parsed", e);
    }
    throw new MalformedFileException("a bitmap has the wrong values");
  }
}
