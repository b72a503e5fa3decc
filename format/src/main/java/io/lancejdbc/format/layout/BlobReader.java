package io.lancejdbc.format.layout;

import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.ColumnBuilder;
import io.lancejdbc.engine.column.NestedColumn;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.format.UnsupportedFormatException;
import io.lancejdbc.format.file.Expect;
import io.lancejdbc.format.file.Rows;
import io.lancejdbc.format.file.StoredPage;
import io.lancejdbc.format.proto.Layouts.BlobLayout;
import io.lancejdbc.format.value.BlobAddress;
import io.lancejdbc.format.value.BlobDescriptions;
import io.lancejdbc.format.value.BytesFormat;
import java.io.IOException;

/**
 * Reads a page of blobs that lie elsewhere in the file, and that it describes by position and size.
 * A blob of no bytes at a position other than 0 is NULL, and that position holds its levels.
 */
final class BlobReader implements PageReader {
  private static final int DEFINITION_SHIFT = 16;

  private final Leaf leaf;
  private final Layers layers;
  private final PageReader descriptions;

  BlobReader(StoredPage page, BlobLayout layout, Leaf leaf) throws IOException {
    this.leaf = leaf;
    layers = leaf.layers(layout.getLayersList());
    Expect.that(
        leaf.format() instanceof BytesFormat && !layout.getDescriptions().hasBlob(),
        ValueDecoder.WRONG_WIDTH);
    if (layers.maxRepetition() > 0) {
      throw new UnsupportedFormatException("the blob layout inside a list");
    }
    descriptions =
        PageReader.of(page, layout.getDescriptions(), leaf.flat(BlobDescriptions.plain()));
  }

  @Override
  public long rowBytes() throws IOException {
    return descriptions.rowBytes();
  }

  /** Lance may give a page the layers of an earlier one that had no NULL. */
  @Override
  public boolean mayHaveNulls() {
    return true;
  }

  @Override
  public int pickCost() {
    return 1;
  }

  @Override
  public void plan(Rows rows) throws IOException {
    descriptions.plan(rows);
  }

  @Override
  public Nested read(Rows rows) throws IOException {
    Column described = descriptions.read(rows).values();
    long[] positions = NestedColumn.field(described, 0).longs().values();
    long[] sizes = NestedColumn.field(described, 1).longs().values();
    long[] definition = new long[rows.count()];
    ColumnBuilder blobs = ColumnBuilder.of(leaf.format().type(), rows.count());
    for (int i = 0; i < definition.length; i++) {
      if (sizes[i] == 0 && positions[i] != 0) {
        definition[i] = Math.min(positions[i] >>> DEFINITION_SHIFT, layers.maxDefinition());
        blobs.appendNull();
      } else {
        Expect.that(leaf.format().type().kind() == TypeKind.BLOB, ValueDecoder.WRONG_WIDTH);
        blobs.appendValue(
            leaf.files().blob(BlobAddress.inline(leaf.input(), positions[i], sizes[i])));
      }
    }
    return new Nested(
        blobs.build(), layers.unravel(new Levels(rows.count(), rows.count(), null, definition)));
  }
}
