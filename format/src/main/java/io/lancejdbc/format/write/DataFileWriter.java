package io.lancejdbc.format.write;

import com.google.protobuf.MessageLite;
import io.lancejdbc.engine.column.BlobValue;
import io.lancejdbc.format.UnsupportedFormatException;
import io.lancejdbc.format.proto.DataFiles.ColumnEntry;
import io.lancejdbc.format.proto.DataFiles.FileDescription;
import io.lancejdbc.format.proto.Manifests.DataFileEntry;
import io.lancejdbc.format.store.NewFile;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.table.SchemaField;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.types.pojo.Field;

/**
 * Streams some columns of a table into a data file, without compression. Closing it before {@link
 * #finish} removes the file.
 */
public final class DataFileWriter implements Closeable {
  private static final int MAJOR_VERSION = 2;
  private static final Map<String, Integer> MINOR_VERSIONS = Map.of("2.1", 1, "2.2", 2);
  private static final byte[] MAGIC = {'L', 'A', 'N', 'C'};
  private static final long MAX_PAGE_BYTES = 4L << 20;

  /** What all columns together may hold back. */
  private static final long MAX_WAITING_BYTES = 16L << 20;

  private record Leaf(int column, LeafWriter writer) {}

  private final List<SchemaField> columns;
  private final DataFileEntry.Builder entry;
  private final NewFile file;
  private final FileOutput out;
  private final List<Leaf> leaves = new ArrayList<>();
  private long rows;

  /** Starts a file with a new name in the data folder of a table. */
  public DataFileWriter(Store table, List<SchemaField> columns, String fileVersion)
      throws IOException {
    Integer minor = MINOR_VERSIONS.get(fileVersion);
    if (minor == null) {
      throw new UnsupportedFormatException("file version " + fileVersion);
    }
    this.columns = columns;
    this.entry =
        DataFileEntry.newBuilder()
            .setPath(UUID.randomUUID().toString().replace("-", "") + ".lance")
            .setMajorVersion(MAJOR_VERSION)
            .setMinorVersion(minor);
    this.file = table.create("data/" + entry.getPath());
    this.out = new FileOutput(file);
    try {
      for (int i = 0; i < columns.size(); i++) {
        addLeaves(i, columns.get(i), new ArrayList<>());
      }
    } catch (IOException | RuntimeException e) {
      file.close();
      throw e;
    }
  }

  /** Tells whether files of a version can be written. */
  public static boolean writes(String fileVersion) {
    return MINOR_VERSIONS.containsKey(fileVersion);
  }

  private void addLeaves(int column, SchemaField field, List<Field> path)
      throws UnsupportedFormatException {
    field.checkReadable();
    path.add(field.field());
    if (field.isLeaf()) {
      entry.addFieldIds(field.id()).addColumnIndexes(leaves.size());
      leaves.add(new Leaf(column, new LeafWriter(path, out, entry.getMinorVersion())));
    } else {
      for (SchemaField child : field.children()) {
        addLeaves(column, child, path);
      }
    }
    path.remove(path.size() - 1);
  }

  /** Tells whether the dictionaries have codes for more rows. If not, those need another file. */
  public boolean hasRoom(List<FieldVector> vectors) {
    return leaves.stream().allMatch(leaf -> leaf.writer().hasRoom(vectors.get(leaf.column())));
  }

  /**
   * Adds rows, in which no field has a NULL that it forbids, nor any field of a packed struct.
   *
   * @param vectors one for each column, laid out as its field, except that a dictionary is its
   *     values, JSON is binary, and a blob is a 64-bit position in {@code blobs}
   */
  public void add(List<FieldVector> vectors, List<BlobValue> blobs) throws IOException {
    rows += vectors.get(0).getValueCount();
    long waiting = 0;
    for (Leaf leaf : leaves) {
      leaf.writer().add(vectors.get(leaf.column()), blobs);
      if (leaf.writer().bytes() >= MAX_PAGE_BYTES) {
        leaf.writer().flush();
      }
      waiting += leaf.writer().bytes();
    }
    if (waiting > MAX_WAITING_BYTES) {
      for (Leaf leaf : leaves) {
        if (leaf.writer().bytes() >= waiting / leaves.size()) {
          leaf.writer().flush();
        }
      }
    }
  }

  /** Completes the file, and returns what a fragment says about it. */
  public DataFileEntry finish() throws IOException {
    List<ColumnEntry> entries = new ArrayList<>();
    for (Leaf leaf : leaves) {
      entries.add(leaf.writer().finish());
    }
    FileDescription.Schema.Builder schema =
        FileDescription.Schema.newBuilder()
            .addAllFields(FieldEntries.of(columns.stream().map(BlobValues::described).toList()));
    ByteSink globalTable = new ByteSink();
    out.startBuffer();
    write(FileDescription.newBuilder().setSchema(schema).setRows(rows).build(), globalTable);
    long firstColumn = out.position();
    ByteSink columnTable = new ByteSink();
    for (ColumnEntry column : entries) {
      write(column, columnTable);
    }
    long tables = out.position();
    ByteSink tail = out.sink();
    tail.put(columnTable.array(), 0, columnTable.size());
    tail.put(globalTable.array(), 0, globalTable.size());
    tail.put(firstColumn, Long.BYTES);
    tail.put(tables, Long.BYTES);
    tail.put(tables + columnTable.size(), Long.BYTES);
    tail.putInt(1);
    tail.putInt(entries.size());
    tail.put(MAJOR_VERSION, Short.BYTES);
    tail.put(entry.getMinorVersion(), Short.BYTES);
    tail.put(MAGIC, 0, MAGIC.length);
    out.flush();
    file.finish();
    return entry.setSize(out.position()).build();
  }

  /** Writes a message, and adds its position and size to a table. */
  private void write(MessageLite message, ByteSink table) throws IOException {
    byte[] bytes = message.toByteArray();
    table.put(out.position(), Long.BYTES);
    table.put(bytes.length, Long.BYTES);
    out.write(bytes, 0, bytes.length);
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
