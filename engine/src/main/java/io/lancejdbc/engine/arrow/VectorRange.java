package io.lancejdbc.engine.arrow;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BaseFixedWidthVector;
import org.apache.arrow.vector.BitVectorHelper;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.NullVector;
import org.apache.arrow.vector.complex.StructVector;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/** Copies consecutive rows between vectors of one layout, buffer by buffer and undecoded. */
public final class VectorRange implements AutoCloseable {
  private final BufferAllocator allocator;
  private final List<ArrowBuf> buffers = new ArrayList<>();

  /** How far into its buffers the first row of a vector lies, and that of each child. */
  public record Shift(int rows, List<Shift> children) {
    static final Shift NONE = new Shift(0, List.of());

    public boolean isNone() {
      return rows == 0 && children.stream().allMatch(Shift::isNone);
    }

    public Shift child(int position) {
      return position < children.size() ? children.get(position) : NONE;
    }
  }

  private VectorRange(BufferAllocator allocator) {
    this.allocator = allocator;
  }

  /** Tells whether {@link #copy} works between vectors of these fields. */
  public static boolean fits(Field from, Field to) {
    List<Field> children = from.getChildren();
    boolean known =
        switch (from.getType().getTypeID()) {
          case Utf8View, BinaryView, ListView, LargeListView, Union, RunEndEncoded -> false;
          default -> !(from.getType() instanceof ArrowType.ExtensionType);
        };
    return known
        && from.getType().equals(to.getType())
        && Objects.equals(from.getDictionary(), to.getDictionary())
        && children.size() == to.getChildren().size()
        && IntStream.range(0, children.size())
            .allMatch(i -> fits(children.get(i), to.getChildren().get(i)));
  }

  /** Replaces the rows of a vector by some of another, in memory of the target's allocator. */
  public static void copy(FieldVector from, Shift shift, int start, int count, FieldVector to) {
    if (from instanceof NullVector) {
      to.setValueCount(count);
      return;
    }
    int first = start + shift.rows();
    long begin = first;
    long end = first + (long) count;
    List<FieldVector> children = from.getChildrenFromFields();
    try (VectorRange range = new VectorRange(to.getAllocator())) {
      ArrowBuf validity = range.addBits(from.getValidityBuffer(), first, count);
      if (from instanceof BaseFixedWidthVector fixed) {
        int width = fixed.getTypeWidth();
        if (from.getField().getType() instanceof ArrowType.Bool) {
          range.addBits(from.getDataBuffer(), first, count);
        } else {
          range.addBytes(from.getDataBuffer(), begin * width, end * width);
        }
      } else if (!(from instanceof StructVector)) {
        Offsets offsets = Offsets.of(from);
        begin = count == 0 ? 0 : offsets.at(first);
        end = count == 0 ? 0 : offsets.at(first + count);
        if (offsets.buffer() != null) {
          range.addOffsets(offsets, first, count, begin);
        }
        if (children.isEmpty()) {
          range.addBytes(from.getDataBuffer(), begin, end);
        }
      }
      to.loadFieldBuffers(
          new ArrowFieldNode(count, BitVectorHelper.getNullCount(validity, count)), range.buffers);
    }
    for (int i = 0; i < children.size(); i++) {
      copy(
          children.get(i),
          shift.child(i),
          Decoder.arrayLength(begin),
          Decoder.arrayLength(end - begin),
          to.getChildrenFromFields().get(i));
    }
  }

  private ArrowBuf add(long bytes) {
    ArrowBuf buffer = allocator.buffer(bytes);
    buffers.add(buffer);
    return buffer.writerIndex(bytes);
  }

  private ArrowBuf addBytes(ArrowBuf source, long begin, long end) {
    ArrowBuf copy = add(end - begin);
    if (end > begin) {
      copy.setBytes(0, source, begin, end - begin);
    }
    return copy;
  }

  private ArrowBuf addBits(ArrowBuf source, int first, int count) {
    int bytes = validityBytes(count);
    int start = first >> 3;
    int shift = first & 7;
    if (shift == 0) {
      return addBytes(source, start, start + (long) bytes);
    }
    ArrowBuf copy = add(bytes);
    int last = (first + count - 1) >> 3;
    for (int i = 0; i < bytes; i++) {
      int low = Byte.toUnsignedInt(source.getByte(start + (long) i));
      int high = start + i < last ? source.getByte(start + i + 1L) : 0;
      copy.setByte(i, (low | (high << Byte.SIZE)) >> shift);
    }
    return copy;
  }

  private void addOffsets(Offsets offsets, int first, int count, long base) {
    int width = offsets.width();
    ArrowBuf copy = add((count + 1L) * width);
    for (int i = 0; i <= count; i++) {
      long offset = i == 0 ? 0 : offsets.at(first + i) - base;
      if (width == Long.BYTES) {
        copy.setLong((long) i * width, offset);
      } else {
        copy.setInt((long) i * width, (int) offset);
      }
    }
  }

  @Override
  public void close() {
    buffers.forEach(ArrowBuf::close);
  }

  /**
   * Computed here because Arrow 19, which a host such as Spark may bring, removed Arrow 18's
   * method.
   */
  static int validityBytes(int rows) {
    return (rows + Byte.SIZE - 1) >>> 3;
  }
}
