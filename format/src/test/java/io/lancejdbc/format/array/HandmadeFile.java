package io.lancejdbc.format.array;

import com.google.protobuf.Message;
import io.lancejdbc.engine.column.BlobValue;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.format.codec.Scratch;
import io.lancejdbc.format.file.FieldReader;
import io.lancejdbc.format.file.FileInput;
import io.lancejdbc.format.file.FileLocation;
import io.lancejdbc.format.file.ReadContext;
import io.lancejdbc.format.proto.ArrayEncodings.ArrayEncoding;
import io.lancejdbc.format.proto.ArrayEncodings.ColumnEncoding;
import io.lancejdbc.format.proto.DataFiles.ColumnEntry;
import io.lancejdbc.format.proto.DataFiles.EncodingEntry;
import io.lancejdbc.format.proto.DataFiles.PageEntry;
import io.lancejdbc.format.store.LocalStore;
import io.lancejdbc.format.table.SchemaField;
import io.lancejdbc.format.value.BlobAddress;
import io.lancejdbc.format.value.FragmentFiles;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A file of version 2.0 that is put together page by page. A field's id is its column. */
final class HandmadeFile implements FragmentFiles, Closeable {
  private final Path path;
  private final int rows;
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final List<ColumnEntry.Builder> columns = new ArrayList<>();
  private final Scratch scratch = new Scratch(0);
  private FileInput input;

  HandmadeFile(Path folder, int rows) throws IOException {
    path = Files.createTempFile(folder, "data", ".lance");
    this.rows = rows;
  }

  HandmadeFile column() {
    return column(
        ColumnEncoding.newBuilder().setValues(ArrayEncoding.Nothing.getDefaultInstance()).build());
  }

  HandmadeFile column(ColumnEncoding encoding) {
    columns.add(ColumnEntry.newBuilder().setEncoding(described("ColumnEncoding", encoding)));
    return this;
  }

  HandmadeFile page(long count, ArrayEncoding encoding, byte[]... buffers) {
    PageEntry.Builder page = columns.get(columns.size() - 1).addPagesBuilder();
    page.setRows(count).setEncoding(described("ArrayEncoding", encoding));
    for (byte[] buffer : buffers) {
      page.addBufferPositions(bytes.size()).addBufferSizes(buffer.length);
      bytes.writeBytes(buffer);
    }
    return this;
  }

  private static EncodingEntry described(String type, Message encoding) {
    EncodingEntry.Builder entry = EncodingEntry.newBuilder();
    entry
        .getDirectBuilder()
        .getDescriptionBuilder()
        .setTypeUrl("/lance.encodings." + type)
        .setValue(encoding.toByteString());
    return entry.build();
  }

  static byte[] longs(long... values) {
    ByteBuffer buffer =
        ByteBuffer.allocate(values.length * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    buffer.asLongBuffer().put(values);
    return buffer.array();
  }

  /** Ends the file, and returns the reader of a field. */
  FieldReader reader(SchemaField field) throws IOException {
    long metadata = bytes.size();
    ByteArrayOutputStream table = new ByteArrayOutputStream();
    for (ColumnEntry.Builder column : columns) {
      byte[] entry = column.build().toByteArray();
      table.writeBytes(longs(bytes.size(), entry.length));
      bytes.writeBytes(entry);
    }
    long columnTable = bytes.size();
    table.writeTo(bytes);
    long counts = 1 | (long) columns.size() << Integer.SIZE;
    bytes.writeBytes(longs(0, 0, metadata, columnTable, columnTable + table.size(), counts));
    bytes.writeBytes(new byte[] {0, 0, 3, 0, 'L', 'A', 'N', 'C'});
    Files.write(path, bytes.toByteArray());
    input =
        new FileInput(
            new FileLocation(new LocalStore(path.getParent()), path.getFileName().toString(), 0),
            new ReadContext(0, new Cancellation()));
    return ArrayReader.of(List.of(field), this);
  }

  @Override
  public List<Located> findAll(SchemaField field) {
    return List.of(new Located(input, field.id()));
  }

  @Override
  public int rows() {
    return rows;
  }

  @Override
  public Scratch scratch() {
    return scratch;
  }

  @Override
  public BlobValue blob(BlobAddress address) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void close() throws IOException {
    input.close();
  }
}
