package io.lancejdbc.storage.sdk.version;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.Streams;
import com.google.common.collect.TreeRangeSet;
import com.google.common.primitives.Bytes;
import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.UnknownFieldSet;
import io.lancejdbc.storage.index.IndexSettings;
import org.lance.FragmentMetadata;
import org.lance.fragment.RowIdMeta;

/** Reads the stable row ids of a fragment, which its manifest entry holds as a list of segments. */
public final class RowIdSequences {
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
  public static boolean areInterleaved(FragmentMetadata fragment) {
    RowIdMeta ids = fragment.getRowIdMeta();
    JsonNode inline = IndexSettings.parse(ids == null ? null : ids.getMetadata()).path("Inline");
    if (!inline.isArray()) {
      return true;
    }
    byte[] bytes = Bytes.toArray(Streams.stream(inline).map(JsonNode::asInt).toList());
    RangeSet<Long> seen = TreeRangeSet.create();
    try {
      for (ByteString segment :
          UnknownFieldSet.parseFrom(bytes).getField(SEGMENT).getLengthDelimitedList()) {
        Range<Long> span = span(segment);
        if (seen.intersects(span)) {
          return true;
        }
        seen.add(span);
      }
      return false;
    } catch (InvalidProtocolBufferException e) {
      return true;
    }
  }

  private static Range<Long> span(ByteString bytes) throws InvalidProtocolBufferException {
    Choice segment = Choice.of(UnknownFieldSet.parseFrom(bytes));
    if (segment.kind <= LAST_RANGE_KIND) {
      long start = segment.number(START);
      return Range.closedOpen(start, Math.max(start, segment.number(END)));
    }
    // The kinds of array hold offsets of 2, 4 and 8 bytes.
    Choice array = Choice.of(segment.fields);
    int width = 1 << array.kind;
    byte[] offsets =
        ByteString.copyFrom(array.fields.getField(VALUES).getLengthDelimitedList()).toByteArray();
    long least = Long.MAX_VALUE;
    long greatest = -1;
    for (int at = 0; at + width <= offsets.length; at += width) {
      long offset = 0;
      for (int i = width - 1; i >= 0; i--) {
        offset = offset << Byte.SIZE | Byte.toUnsignedLong(offsets[at + i]);
      }
      least = Math.min(least, array.number(BASE) + offset);
      greatest = Math.max(greatest, array.number(BASE) + offset);
    }
    return greatest < 0 ? Range.closedOpen(0L, 0L) : Range.closed(least, greatest);
  }

  /** The one message that a {@code oneof} holds, and its field's number. */
  private record Choice(int kind, UnknownFieldSet fields) {
    public static Choice of(UnknownFieldSet message) throws InvalidProtocolBufferException {
      if (message.asMap().size() != 1) {
        throw new InvalidProtocolBufferException("Malformed row ids");
      }
      int kind = message.asMap().keySet().iterator().next();
      return new Choice(
          kind,
          UnknownFieldSet.parseFrom(
              ByteString.copyFrom(message.getField(kind).getLengthDelimitedList())));
    }

    public long number(int field) {
      return fields.getField(field).getVarintList().stream().findFirst().orElse(0L);
    }
  }
}
