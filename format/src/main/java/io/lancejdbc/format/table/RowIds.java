package io.lancejdbc.format.table;

import com.google.protobuf.ByteString;
import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.proto.Sequences.RowIdList;
import io.lancejdbc.format.proto.Sequences.SegmentEntry;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** The stable ids of a fragment's rows, by offset. */
public final class RowIds {
  /** None of them is empty. */
  private final List<Segment> segments;

  /** The offset at which each segment starts, and then the number of rows. */
  private final int[] starts;

  /** Whether a later segment has gaps, or gets them when Lance takes deleted rows out of it. */
  private final boolean laterGaps;

  private RowIds(List<Segment> segments, int[] starts, boolean laterGaps) {
    this.laterGaps = laterGaps;
    this.segments = segments;
    this.starts = starts;
  }

  /** Reads the serialized ids of a fragment of some number of rows. */
  public static RowIds parse(ByteString bytes, int physicalRows) throws IOException {
    List<Segment> segments = new ArrayList<>();
    long rows = 0;
    boolean laterGaps = false;
    for (SegmentEntry entry : Sections.parse(RowIdList.parser(), bytes).getSegmentsList()) {
      Segment segment = Segment.of(entry);
      if (segment.count() > 0) {
        laterGaps |= !segments.isEmpty() && (segment.hasGaps() || entry.hasSortedArray());
        segments.add(segment);
        rows += segment.count();
      }
    }
    if (rows != physicalRows) {
      throw new MalformedFileException(
          "a fragment of " + physicalRows + " rows has " + rows + " row ids");
    }
    int[] starts = new int[segments.size() + 1];
    for (int i = 0; i < segments.size(); i++) {
      starts[i + 1] = starts[i] + segments.get(i).count();
    }
    return new RowIds(segments, starts, laterGaps);
  }

  /** Returns the id of one row. */
  public long get(int offset) {
    long[] id = new long[1];
    read(offset, id, 0, 1);
    return id[0];
  }

  /** Copies the ids of a range of rows into an array. */
  public void read(int offset, long[] target, int at, int length) {
    Objects.checkFromIndexSize(offset, length, starts[segments.size()]);
    int found = Arrays.binarySearch(starts, offset);
    int done = 0;
    for (int i = found >= 0 ? found : ~found - 1; done < length; i++) {
      int part = Math.min(length - done, starts[i + 1] - offset - done);
      segments.get(i).read(offset + done - starts[i], target, at + done, part);
      done += part;
    }
  }

  /**
   * Tells whether the ids of one segment may lie in the gaps of a later range. They do once Lance
   * has compacted rows that kept their ids in an update.
   */
  public boolean areInterleaved() {
    List<Segment> sorted = new ArrayList<>(segments);
    sorted.sort(Comparator.comparingLong(Segment::min));
    return laterGaps
        && IntStream.range(1, sorted.size())
            .anyMatch(i -> sorted.get(i).min() <= sorted.get(i - 1).max());
  }

  List<Segment> segments() {
    return segments;
  }
}
