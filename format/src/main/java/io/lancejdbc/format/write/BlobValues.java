package io.lancejdbc.format.write;

import io.lancejdbc.engine.column.BlobValue;
import io.lancejdbc.format.arrow.FieldKinds;
import io.lancejdbc.format.arrow.FieldMetadata;
import io.lancejdbc.format.table.SchemaField;
import java.io.IOException;
import java.util.List;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.types.pojo.Field;

/**
 * The descriptions of blobs, whose bytes lie between the pages. The older kind has a position and a
 * size, in which it hides its definition level. The newer kind is a packed struct like any other.
 */
final class BlobValues extends PackedValues {
  private static final int MAX_READ_BYTES = 8 << 20;

  private final FixedValues positions;
  private final FixedValues sizes;

  /** The kind, the sidecar's id and the URI, which are all blank for a blob in the data file. */
  private final List<Values> blank;

  private BlobValues(
      List<Values> fields, FixedValues positions, FixedValues sizes, List<Values> blank) {
    super(fields);
    this.positions = positions;
    this.sizes = sizes;
    this.blank = blank;
  }

  static BlobValues of(boolean struct) {
    FixedValues positions = new FixedValues(Long.SIZE);
    FixedValues sizes = new FixedValues(Long.SIZE);
    if (!struct) {
      return new BlobValues(List.of(positions, sizes), positions, sizes, List.of());
    }
    Values kinds = new FixedValues(Byte.SIZE);
    Values ids = new FixedValues(Integer.SIZE);
    Values uris = new VariableValues(Integer.BYTES);
    return new BlobValues(
        List.of(kinds, positions, sizes, ids, uris), positions, sizes, List.of(kinds, ids, uris));
  }

  /** Returns a field as a file's own schema has it, where the newer blob is its description. */
  static SchemaField described(SchemaField field) {
    if (!FieldMetadata.hasStructBlob(field.field())) {
      return field;
    }
    if (!FieldKinds.isBlob(field.field())) {
      List<SchemaField> children = field.children().stream().map(BlobValues::described).toList();
      return new SchemaField(field.id(), field.field(), children);
    }
    Field struct = FieldKinds.blobDescription(field.name(), field.field().isNullable());
    List<SchemaField> parts =
        struct.getChildren().stream().map(part -> new SchemaField(-1, part, List.of())).toList();
    return new SchemaField(field.id(), struct, parts);
  }

  /** Tells whether a page of these has no levels of its own. */
  boolean hidesLevels() {
    return blank.isEmpty();
  }

  /** Copies the blobs that a vector names by their places in a list. */
  void add(FieldVector places, int from, int to, List<BlobValue> blobs, FileOutput out)
      throws IOException {
    if (out.position() == 0) {
      // An empty blob at position 0 is how lance-core 7 spells NULL.
      out.sink().putZeros(1);
    }
    for (int row = from; row < to; row++) {
      BlobValue blob = blobs.get((int) ((BigIntVector) places).get(row));
      long size = blob.length();
      describe(size == 0 && hidesLevels() ? 0 : out.position(), size);
      for (long done = 0; done < size; done += MAX_READ_BYTES) {
        byte[] part = blob.read(done, (int) Math.min(size - done, MAX_READ_BYTES));
        out.write(part, 0, part.length);
      }
    }
  }

  @Override
  public void addNull(int level) {
    describe((long) level << Short.SIZE, 0);
  }

  private void describe(long position, long size) {
    positions.add(position);
    sizes.add(size);
    blank.forEach(field -> field.addNull(0));
  }
}
