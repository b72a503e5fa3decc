package io.lancejdbc.format.write;

import io.lancejdbc.format.proto.Layouts.Compression;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.FieldVector;

/** Strings and binary values. */
final class VariableValues implements Values {
  /** The width of an offset, in Arrow and in the file alike. */
  private final int offsetBytes;

  private final ByteSink data = new ByteSink();
  private final ByteSink ends = new ByteSink();

  VariableValues(int offsetBytes) {
    this.offsetBytes = offsetBytes;
  }

  @Override
  public void add(FieldVector vector, int from, int to) {
    ArrowBuf offsets = vector.getOffsetBuffer();
    long first = offset(offsets, from);
    int base = data.size();
    data.put(vector.getDataBuffer(), first, Math.toIntExact(offset(offsets, to) - first));
    for (int i = from + 1; i <= to; i++) {
      ends.putInt(base + (int) (offset(offsets, i) - first));
    }
  }

  private long offset(ArrowBuf offsets, long index) {
    long at = index * offsetBytes;
    return offsetBytes == Long.BYTES ? offsets.getLong(at) : offsets.getInt(at);
  }

  @Override
  public void addNull(int level) {
    ends.putInt(data.size());
  }

  @Override
  public long bytes() {
    return (long) data.size() + ends.size();
  }

  @Override
  public void clear() {
    data.release();
    ends.release();
  }

  @Override
  public Compression compression() {
    Compression offsets = Values.flat((long) offsetBytes * Byte.SIZE);
    return Compression.newBuilder()
        .setVariable(Compression.Variable.newBuilder().setOffsets(offsets))
        .build();
  }

  @Override
  public int[] bufferSizes(int from, int to) {
    return new int[] {ByteSink.aligned(offsetBytes + zippedBytes(from, to), offsetBytes)};
  }

  /** Writes offsets, which count from the start of the buffer, and then the bytes. */
  @Override
  public void writeBuffer(int buffer, int from, int to, ByteSink out) {
    writeWithOffsets(from, to, (to - from + 1) * offsetBytes, out);
  }

  /** Writes the first values as a dictionary, whose header says where its bytes begin. */
  void writeBlock(int count, ByteSink out) {
    out.put((long) offsetBytes * Byte.SIZE, offsetBytes);
    out.put((count + 3L) * offsetBytes, offsetBytes);
    writeWithOffsets(0, count, 0, out);
  }

  private void writeWithOffsets(int from, int to, int firstOffset, ByteSink out) {
    int first = start(from);
    for (int i = from; i <= to; i++) {
      out.putInt(firstOffset + start(i) - first);
      out.putZeros(offsetBytes - Integer.BYTES);
    }
    out.put(data.array(), first, start(to) - first);
  }

  @Override
  public boolean canZip() {
    return true;
  }

  @Override
  public int lengthBytes() {
    return offsetBytes;
  }

  @Override
  public int zippedBytes(int from, int to) {
    return (to - from) * offsetBytes + start(to) - start(from);
  }

  @Override
  public void zip(int index, ByteSink out) {
    int length = start(index + 1) - start(index);
    out.put(length, offsetBytes);
    out.put(data.array(), start(index), length);
  }

  private int start(int index) {
    return index == 0 ? 0 : ends.getInt(index - 1);
  }
}
