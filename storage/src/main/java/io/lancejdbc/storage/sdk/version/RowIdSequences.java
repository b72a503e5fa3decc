package io.lancejdbc.storage.sdk.version;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.Streams;
import com.google.common.collect.TreeRangeSet;
import com.google.common.primitives.Bytes;
import com.google.protobuf.ByteString;
import io.lancejdbc.format.Message;
import io.lancejdbc.storage.index.IndexSettings;
import java.io.IOException;
import org.lance.FragmentMetadata;
import org.lance.fragment.RowIdMeta;

/** Reads the stable row ids of a fragment, which its manifest entry holds as a list of segments. */
final class RowIdSequences {
  // Field numbers in Lance's rowids.proto.
  private static final int SEGMENT = 1;
  private static final int LAST_RANGE_KIND = 3;
  private static final int START = 1;
  private static final int END = 2;
  private static final int BASE = 1;
  private static final int VALUES = 2;

  private RowIdSequences() {}

  /**
   * Tells whether the ids of one segment may lie between those of another. They do once rows that
   * kept their ids in an update have been compacted.
   */
  static boolean areInterleaved(FragmentMetadata fragment) {
    RowIdMeta ids = fragment.getRowIdMeta();
    JsonNode inline = IndexSettings.parse(ids == null ? null : ids.getMetadata()).path("Inline");
    if (!inline.isArray()) {
      return true;
    }
    byte[] bytes = Bytes.toArray(Streams.stream(inline).map(JsonNode::asInt).toList());
    RangeSet<Long> seen = TreeRangeSet.create();
    try {
      for (Message segment : new Message(ByteString.copyFrom(bytes)).messages(SEGMENT)) {
        Range<Long> span = span(segment);
        if (seen.intersects(span)) {
          return true;
        }
        seen.add(span);
      }
      return false;
    } catch (IOException e) {
      return true;
    }
  }

  private static Range<Long> span(Message choice) throws IOException {
    Message segment = choice.message(choice.choice());
    if (choice.choice() <= LAST_RANGE_KIND) {
      long start = segment.varint(START);
      return Range.closedOpen(start, Math.max(start, segment.varint(END)));
    }
    // The kinds of array hold offsets of 2, 4 and 8 bytes.
    Message array = segment.message(segment.choice());
    int width = 1 << segment.choice();
    long base = array.varint(BASE);
    byte[] offsets = ByteString.copyFrom(array.all(VALUES)).toByteArray();
    long min = Long.MAX_VALUE;
    long max = -1;
    for (int at = 0; at + width <= offsets.length; at += width) {
      long offset = 0;
      for (int i = width - 1; i >= 0; i--) {
        offset = offset << Byte.SIZE | Byte.toUnsignedLong(offsets[at + i]);
      }
      min = Math.min(min, base + offset);
      max = Math.max(max, base + offset);
    }
    return max < 0 ? Range.closedOpen(0L, 0L) : Range.closed(min, max);
  }
}
