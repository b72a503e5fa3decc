package io.lancejdbc.files.parquet;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.InterningProtocol;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.transport.TIOStreamTransport;

/** The metadata at the end of a Parquet file, which Arrow's dataset module does not show. */
public record ParquetFooter(FileMetaData metadata, long offset) {
  static final byte[] MAGIC = "PAR1".getBytes(StandardCharsets.US_ASCII);
  private static final int TAIL = Integer.BYTES + MAGIC.length;

  public static ParquetFooter read(Path path) throws IOException {
    try (FileChannel file = FileChannel.open(path)) {
      long end = file.size() - TAIL;
      byte[] tail = Channels.newInputStream(file.position(Math.max(0, end))).readNBytes(TAIL);
      boolean marked = end > 0 && Arrays.equals(tail, Integer.BYTES, TAIL, MAGIC, 0, MAGIC.length);
      int length = marked ? ByteBuffer.wrap(tail).order(ByteOrder.LITTLE_ENDIAN).getInt() : 0;
      if (length <= 0 || length > end) {
        throw new IOException("it is not a Parquet file, or is cut short or encrypted");
      }
      InputStream footer =
          new BufferedInputStream(Channels.newInputStream(file.position(end - length)));
      try {
        // Util.readFileMetaData would allocate whatever a damaged count asks for.
        FileMetaData metadata = new FileMetaData();
        metadata.read(
            new InterningProtocol(
                new TCompactProtocol(new TIOStreamTransport(footer), length, length)));
        return new ParquetFooter(metadata, end - length);
      } catch (TException | RuntimeException | StackOverflowError e) {
        // Thrift's own message names internal structures, which mean nothing to a user.
        throw new IOException("its footer is damaged", e);
      }
    }
  }

  long rowCount() {
    return metadata.getRow_groups().stream().mapToLong(group -> group.getNum_rows()).sum();
  }

  boolean isFromSpark() {
    return notes().keySet().stream().anyMatch(key -> key.startsWith("org.apache.spark."));
  }

  Map<String, String> notes() {
    Map<String, String> notes = new HashMap<>();
    if (metadata.isSetKey_value_metadata()) {
      for (KeyValue note : metadata.getKey_value_metadata()) {
        notes.put(note.getKey(), Objects.requireNonNullElse(note.getValue(), ""));
      }
    }
    return notes;
  }

  /** Returns the leaves of the schema, in order. */
  public List<SchemaElement> leafElements() {
    return metadata.getSchema().stream()
        .skip(1)
        .filter(element -> element.getNum_children() == 0)
        .toList();
  }

  List<ParquetLeaf> leaves() {
    return leafElements().stream().map(ParquetLeaf::of).toList();
  }

  /** Declares the INT96 leaves as strings of twelve bytes, which are encoded alike. */
  void declareInt96AsBytes() {
    metadata.getSchema().stream()
        .filter(element -> element.getType() == Type.INT96)
        .forEach(element -> element.setType(Type.FIXED_LEN_BYTE_ARRAY).setType_length(Int96.BYTES));
    metadata.getRow_groups().stream()
        .flatMap(group -> group.getColumns().stream())
        .map(ColumnChunk::getMeta_data)
        .filter(column -> column != null && column.getType() == Type.INT96)
        .forEach(column -> column.setType(Type.FIXED_LEN_BYTE_ARRAY).unsetStatistics());
  }

  /** Returns this footer for a file of the same columns and no rows. */
  ParquetFooter withoutRows() {
    return new ParquetFooter(
        metadata.deepCopy().setNum_rows(0).setRow_groups(List.of()), MAGIC.length);
  }

  /** Replaces everything from this footer's offset on. */
  public void write(Path path) throws IOException {
    try (FileChannel file = FileChannel.open(path, StandardOpenOption.WRITE)) {
      ByteArrayOutputStream footer = new ByteArrayOutputStream();
      Util.writeFileMetaData(metadata, footer);
      footer.write(
          ByteBuffer.allocate(TAIL)
              .order(ByteOrder.LITTLE_ENDIAN)
              .putInt(footer.size())
              .put(MAGIC)
              .array());
      footer.writeTo(Channels.newOutputStream(file.truncate(offset).position(offset)));
    }
  }
}
