package io.lancejdbc.scan.random;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.types.pojo.ArrowType;

/** The nodes and buffers of an Arrow batch, made without the driver's code. */
final class InputBatch {
  private final int rows;
  private final List<ArrowFieldNode> nodes = new ArrayList<>();
  private final List<byte[]> buffers = new ArrayList<>();

  InputBatch(int rows) {
    this.rows = rows;
  }

  void addNullArray(int count) {
    nodes.add(new ArrowFieldNode(count, count));
  }

  /** Begins an array. Its other buffers and its children follow. */
  void addArray(int count, BitSet valid) {
    nodes.add(new ArrowFieldNode(count, count - valid.cardinality()));
    addBits(count, valid);
  }

  void addOffsets(int[] lengths, boolean large) {
    ByteBuffer offsets = ByteBuffer.allocate((lengths.length + 1) * (large ? 8 : 4));
    offsets.order(ByteOrder.LITTLE_ENDIAN);
    int end = 0;
    for (int i = 0; i < lengths.length; i++) {
      end += lengths[i];
      offsets.putInt((i + 1) * (large ? 8 : 4), end);
    }
    buffers.add(offsets.array());
  }

  void addValues(ArrowType type, List<byte[]> values) {
    if (type instanceof ArrowType.Bool) {
      BitSet bits = new BitSet();
      for (int i = 0; i < values.size(); i++) {
        bits.set(i, values.get(i)[0] != 0);
      }
      addBits(values.size(), bits);
      return;
    }
    if (Leaves.width(type) < 0) {
      addOffsets(
          values.stream().mapToInt(value -> value.length).toArray(),
          type instanceof ArrowType.LargeUtf8 || type instanceof ArrowType.LargeBinary);
    }
    ByteArrayOutputStream data = new ByteArrayOutputStream();
    values.forEach(data::writeBytes);
    buffers.add(data.toByteArray());
  }

  /**
   * Lengthens the first buffer. Lance ends a page when the arrays that it holds take 8 MB, and
   * counts for each buffer the whole message that it lies in, so this makes it cut small pages.
   */
  void pad(int bytes) {
    buffers.set(0, Arrays.copyOf(buffers.get(0), buffers.get(0).length + bytes));
  }

  ArrowRecordBatch toArrow(BufferAllocator allocator) {
    List<ArrowBuf> copies = new ArrayList<>();
    for (byte[] buffer : buffers) {
      ArrowBuf copy = allocator.buffer(buffer.length);
      copy.writeBytes(buffer);
      copies.add(copy);
    }
    ArrowRecordBatch batch = new ArrowRecordBatch(rows, nodes, copies);
    copies.forEach(ArrowBuf::close);
    return batch;
  }

  private void addBits(int count, BitSet bits) {
    buffers.add(Arrays.copyOf(bits.toByteArray(), (count + 7) / 8));
  }
}
