package io.lancejdbc.format.table;

import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.UnsupportedFormatException;
import io.lancejdbc.format.proto.Sequences.NumberArray;
import io.lancejdbc.format.proto.Sequences.SegmentEntry;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A run of row ids in one of Lance's encodings. None is negative, and none occurs twice. */
sealed interface Segment {
  int count();

  /** Returns a lower bound of the ids. */
  long min();

  /** Returns an upper bound of the ids, which is inclusive. */
  long max();

  /** Tells whether it is stored as a range from which some ids are taken out. */
  default boolean hasGaps() {
    return !(this instanceof Listed) && count() <= max() - min();
  }

  /** Copies some ids, from an offset within the segment. */
  void read(int offset, long[] target, int at, int length);

  /** Returns the offset of an id that lies within the bounds, or a negative number. */
  int offsetOf(long id);

  static Segment of(SegmentEntry entry) throws IOException {
    return switch (entry.getKindCase()) {
      case RANGE -> range(entry.getRange().getStart(), entry.getRange().getEnd(), new long[0]);
      case RANGE_WITH_HOLES -> {
        SegmentEntry.RangeWithHoles range = entry.getRangeWithHoles();
        yield range(range.getStart(), range.getEnd(), numbers(range.getHoles()));
      }
      case RANGE_WITH_BITMAP -> bitmap(entry.getRangeWithBitmap());
      case SORTED_ARRAY -> array(numbers(entry.getSortedArray()));
      case ARRAY -> array(numbers(entry.getArray()));
      case KIND_NOT_SET -> throw new UnsupportedFormatException("a newer encoding of row ids");
    };
  }

  private static Segment range(long start, long end, long[] holes) throws MalformedFileException {
    expect(start >= 0 && end >= start && end - start - holes.length <= Integer.MAX_VALUE);
    long previous = start - 1;
    for (long hole : holes) {
      expect(hole > previous && hole < end);
      previous = hole;
    }
    return new Range(start, end, holes);
  }

  private static Segment bitmap(SegmentEntry.RangeWithBitmap range) throws MalformedFileException {
    long bits = range.getEnd() - range.getStart();
    expect(range.getStart() >= 0 && range.getEnd() >= range.getStart());
    expect(bits <= Math.min(Integer.MAX_VALUE, (long) range.getBitmap().size() * Byte.SIZE));
    long[] words = new long[(int) ((bits + Long.SIZE - 1) / Long.SIZE)];
    ByteBuffer.wrap(Arrays.copyOf(range.getBitmap().toByteArray(), words.length * Long.BYTES))
        .order(ByteOrder.LITTLE_ENDIAN)
        .asLongBuffer()
        .get(words);
    if (words.length > 0) {
      words[words.length - 1] &= -1L >>> -bits;
    }
    int[] ranks = new int[words.length + 1];
    for (int i = 0; i < words.length; i++) {
      ranks[i + 1] = ranks[i] + Long.bitCount(words[i]);
    }
    return new Bits(range.getStart(), range.getEnd(), words, ranks);
  }

  private static Segment array(long[] ids) throws MalformedFileException {
    long[] sorted = ids.clone();
    Arrays.sort(sorted);
    for (int i = 0; i < sorted.length; i++) {
      expect(sorted[i] > (i == 0 ? -1 : sorted[i - 1]));
    }
    if (Arrays.equals(ids, sorted)) {
      return new Listed(ids, ids, null);
    }
    int[] offsets = new int[ids.length];
    for (int i = 0; i < ids.length; i++) {
      offsets[Arrays.binarySearch(sorted, ids[i])] = i;
    }
    return new Listed(ids, sorted, offsets);
  }

  private static long[] numbers(NumberArray array) throws MalformedFileException {
    return switch (array.getWidthCase()) {
      case TWO_BYTES -> numbers(array.getTwoBytes(), Short.BYTES);
      case FOUR_BYTES -> numbers(array.getFourBytes(), Integer.BYTES);
      case EIGHT_BYTES -> numbers(array.getEightBytes(), Long.BYTES);
      case WIDTH_NOT_SET -> throw new MalformedFileException("a list of row ids is missing");
    };
  }

  private static long[] numbers(NumberArray.Offsets offsets, int width)
      throws MalformedFileException {
    ByteBuffer bytes = offsets.getLittleEndian().asReadOnlyByteBuffer();
    bytes.order(ByteOrder.LITTLE_ENDIAN);
    expect(bytes.remaining() % width == 0);
    long[] numbers = new long[bytes.remaining() / width];
    for (int i = 0; i < numbers.length; i++) {
      long offset =
          switch (width) {
            case Short.BYTES -> Short.toUnsignedLong(bytes.getShort());
            case Integer.BYTES -> Integer.toUnsignedLong(bytes.getInt());
            default -> bytes.getLong();
          };
      numbers[i] = offsets.getBase() + offset;
    }
    return numbers;
  }

  private static void expect(boolean condition) throws MalformedFileException {
    if (!condition) {
      throw new MalformedFileException("a fragment's row ids are out of order or range");
    }
  }

  /** All ids from a start to an end, but for some ascending holes. */
  final class Range implements Segment {
    private final long start;
    private final long end;
    private final long[] holes;

    private Range(long start, long end, long[] holes) {
      this.start = start;
      this.end = end;
      this.holes = holes;
    }

    @Override
    public int count() {
      return (int) (end - start - holes.length);
    }

    @Override
    public long min() {
      return start;
    }

    @Override
    public long max() {
      return end - 1;
    }

    @Override
    public void read(int offset, long[] target, int at, int length) {
      int hole = holesBefore(offset);
      long id = start + offset + hole;
      for (int done = 0; done < length; hole++, id++) {
        int run = (int) Math.min(length - done, (hole < holes.length ? holes[hole] : end) - id);
        for (int i = 0; i < run; i++) {
          target[at + done + i] = id + i;
        }
        done += run;
        id += run;
      }
    }

    private int holesBefore(int offset) {
      int low = 0;
      for (int high = holes.length; low < high; ) {
        int middle = (low + high) >>> 1;
        if (holes[middle] - start - middle <= offset) {
          low = middle + 1;
        } else {
          high = middle;
        }
      }
      return low;
    }

    @Override
    public int offsetOf(long id) {
      int hole = Arrays.binarySearch(holes, id);
      return hole >= 0 ? -1 : (int) (id - start - ~hole);
    }
  }

  /** The ids from a start whose bits are set. */
  final class Bits implements Segment {
    private final long start;
    private final long end;
    private final long[] words;

    /** The number of ids before each word, and then of all. */
    private final int[] ranks;

    private Bits(long start, long end, long[] words, int[] ranks) {
      this.start = start;
      this.end = end;
      this.words = words;
      this.ranks = ranks;
    }

    @Override
    public int count() {
      return ranks[words.length];
    }

    @Override
    public long min() {
      return start;
    }

    @Override
    public long max() {
      return end - 1;
    }

    @Override
    public void read(int offset, long[] target, int at, int length) {
      // Empty words have equal ranks. Any of them will do, since they are skipped below.
      int found = Arrays.binarySearch(ranks, offset);
      int index = found >= 0 ? found : ~found - 1;
      long word = words[index];
      for (int skipped = ranks[index]; skipped < offset; skipped++) {
        word &= word - 1;
      }
      for (int i = 0; i < length; i++) {
        while (word == 0) {
          word = words[++index];
        }
        target[at + i] = start + (long) index * Long.SIZE + Long.numberOfTrailingZeros(word);
        word &= word - 1;
      }
    }

    @Override
    public int offsetOf(long id) {
      int index = (int) ((id - start) / Long.SIZE);
      long bit = 1L << (id - start);
      return (words[index] & bit) == 0
          ? -1
          : ranks[index] + Long.bitCount(words[index] & (bit - 1));
    }
  }

  /** Ids in any order. */
  final class Listed implements Segment {
    private final long[] ids;
    private final long[] sorted;

    /** The offset of each sorted id; null if the ids ascend. */
    private final int @Nullable [] offsets;

    private Listed(long[] ids, long[] sorted, int @Nullable [] offsets) {
      this.ids = ids;
      this.sorted = sorted;
      this.offsets = offsets;
    }

    @Override
    public int count() {
      return ids.length;
    }

    @Override
    public long min() {
      return sorted[0];
    }

    @Override
    public long max() {
      return sorted[sorted.length - 1];
    }

    @Override
    public void read(int offset, long[] target, int at, int length) {
      System.arraycopy(ids, offset, target, at, length);
    }

    @Override
    public int offsetOf(long id) {
      int found = Arrays.binarySearch(sorted, id);
      return found < 0 || offsets == null ? found : offsets[found];
    }
  }
}
