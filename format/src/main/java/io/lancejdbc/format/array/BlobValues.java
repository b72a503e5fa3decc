package io.lancejdbc.format.array;

import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.ColumnBuilder;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.format.file.ByteRange;
import io.lancejdbc.format.file.Expect;
import io.lancejdbc.format.proto.ArrayEncodings.ArrayEncoding;
import io.lancejdbc.format.value.BlobAddress;
import io.lancejdbc.format.value.BlobDescriptions;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Blobs that lie elsewhere in the file, and that a page describes by position and size. NULL has
 * position 1 and size 0.
 */
record BlobValues(PackedValues descriptions, DataType type, Page page) implements Values {
  static BlobValues of(DataType type, Page page) throws IOException {
    ArrayEncoding encoding = Encodings.bare(page.encoding());
    if (!encoding.hasPackedStruct()) {
      throw Encodings.misplaced(encoding, "blobs");
    }
    Expect.that(
        type.kind() == TypeKind.BLOB || type.kind() == TypeKind.VARBINARY, Encodings.WRONG_WIDTH);
    return new BlobValues(PackedValues.of(encoding, BlobDescriptions.plain(), page), type, page);
  }

  /** A column that has lost its mark as a blob is read whole. */
  private boolean isLazy() {
    return type.kind() == TypeKind.BLOB;
  }

  @Override
  public long valueBytes() {
    return descriptions.valueBytes()
        + (isLazy() ? 0 : page.input().file().size() / page.stored().rows());
  }

  @Override
  public boolean mayHaveNulls() {
    return true;
  }

  @Override
  public void plan(Runs values) throws IOException {
    descriptions.plan(values);
  }

  @Override
  public HeapColumn read(Runs values, boolean @Nullable [] nulls) throws IOException {
    List<Column> fields = descriptions.readFields(values);
    long[] positions = fields.get(0).decode().longs().values();
    long[] sizes = fields.get(1).decode().longs().values();
    int count = (int) values.count();
    ColumnBuilder blobs = ColumnBuilder.of(type, count);
    for (int i = 0; i < count; i++) {
      if (positions[i] == 1 && sizes[i] == 0) {
        blobs.appendNull();
      } else {
        BlobAddress address = BlobAddress.inline(page.input(), positions[i], sizes[i]);
        blobs.appendValue(
            isLazy()
                ? page.files().blob(address)
                : page.input().read(new ByteRange(address.position(), address.size())));
      }
    }
    return blobs.build();
  }
}
