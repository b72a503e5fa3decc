package io.lancejdbc.format.commit;

import com.google.common.primitives.Longs;
import com.google.protobuf.ByteString;
import io.lancejdbc.format.proto.Sequences.NumberArray;
import io.lancejdbc.format.proto.Sequences.RowIdList;
import io.lancejdbc.format.proto.Sequences.SegmentEntry;
import io.lancejdbc.format.proto.Sequences.VersionRuns;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/** Encodes the row ids and versions of a fragment. Every manifest repeats them, so size counts. */
final class SequenceBytes {
  /** Fewer rising ids than this are not worth a segment of their own. */
  private static final int MIN_SEGMENT_IDS = 16;

  private SequenceBytes() {}

  static ByteString idRange(long first, long count) {
    return RowIdList.newBuilder().addSegments(range(first, first + count)).build().toByteString();
  }

  static ByteString sameVersion(long version, long rows) {
    return VersionRuns.newBuilder().addRuns(run(0, rows, version)).build().toByteString();
  }

  static ByteString versions(long[] versions) {
    VersionRuns.Builder runs = VersionRuns.newBuilder();
    int start = 0;
    for (int end = 1; end <= versions.length; end++) {
      if (end == versions.length || versions[end] != versions[start]) {
        runs.addRuns(run(start, end, versions[start]));
        start = end;
      }
    }
    return runs.build().toByteString();
  }

  static ByteString ids(long[] ids) {
    RowIdList.Builder list = RowIdList.newBuilder();
    int encoded = 0;
    int start = 0;
    for (int end = 1; end <= ids.length; end++) {
      if (end < ids.length && ids[end] > ids[end - 1]) {
        continue;
      }
      if (end - start >= MIN_SEGMENT_IDS || end == ids.length) {
        if (encoded < start) {
          list.addSegments(
              SegmentEntry.newBuilder().setArray(array(Arrays.copyOfRange(ids, encoded, start))));
        }
        long[] rising = Arrays.copyOfRange(ids, start, end);
        // Lance 7 misreads a range with gaps unless it is the first segment.
        list.addAllSegments(start == 0 ? List.of(withGaps(rising)) : withoutGaps(rising));
        encoded = end;
      }
      start = end;
    }
    return list.build().toByteString();
  }

  private static List<SegmentEntry> withoutGaps(long[] ids) {
    List<SegmentEntry> ranges = new ArrayList<>();
    int start = 0;
    for (int end = 1; end <= ids.length; end++) {
      if (end == ids.length || ids[end] != ids[end - 1] + 1) {
        if (ranges.size() > ids.length / MIN_SEGMENT_IDS) {
          // It turns a sorted array into such a range once one of its rows is deleted.
          return List.of(SegmentEntry.newBuilder().setArray(array(ids)).build());
        }
        ranges.add(range(ids[start], ids[end - 1] + 1));
        start = end;
      }
    }
    return ranges;
  }

  private static SegmentEntry withGaps(long[] ids) {
    long first = ids[0];
    long end = ids[ids.length - 1] + 1;
    long holes = end - first - ids.length;
    if (holes == 0) {
      return range(first, end);
    }
    SegmentEntry.Builder segment = SegmentEntry.newBuilder();
    long bitmapBytes = (end - first + Byte.SIZE - 1) / Byte.SIZE;
    if (bitmapBytes < Math.min(holes, ids.length) * width(end - first)) {
      byte[] bitmap = new byte[(int) bitmapBytes];
      for (long id : ids) {
        bitmap[(int) ((id - first) / Byte.SIZE)] |= (byte) (1 << (int) ((id - first) % Byte.SIZE));
      }
      segment
          .getRangeWithBitmapBuilder()
          .setStart(first)
          .setEnd(end)
          .setBitmap(ByteString.copyFrom(bitmap));
    } else if (holes < ids.length) {
      long[] missing =
          LongStream.range(first, end).filter(id -> Arrays.binarySearch(ids, id) < 0).toArray();
      segment.getRangeWithHolesBuilder().setStart(first).setEnd(end).setHoles(array(missing));
    } else {
      segment.setSortedArray(array(ids));
    }
    return segment.build();
  }

  private static NumberArray array(long[] values) {
    int width = width(Longs.max(values) - Longs.min(values));
    long base = width == Long.BYTES ? 0 : Longs.min(values);
    byte[] bytes = new byte[values.length * width];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) ((values[i / width] - base) >>> (i % width * Byte.SIZE));
    }
    NumberArray.Offsets.Builder offsets =
        NumberArray.Offsets.newBuilder().setBase(base).setLittleEndian(ByteString.copyFrom(bytes));
    NumberArray.Builder array = NumberArray.newBuilder();
    return switch (width) {
      case Short.BYTES -> array.setTwoBytes(offsets).build();
      case Integer.BYTES -> array.setFourBytes(offsets).build();
      default -> array.setEightBytes(offsets).build();
    };
  }

  private static int width(long span) {
    return span >>> Short.SIZE == 0
        ? Short.BYTES
        : span >>> Integer.SIZE == 0 ? Integer.BYTES : Long.BYTES;
  }

  private static VersionRuns.Run run(long start, long end, long version) {
    return VersionRuns.Run.newBuilder().setRows(range(start, end)).setVersion(version).build();
  }

  private static SegmentEntry range(long start, long end) {
    return SegmentEntry.newBuilder()
        .setRange(SegmentEntry.Range.newBuilder().setStart(start).setEnd(end))
        .build();
  }
}
