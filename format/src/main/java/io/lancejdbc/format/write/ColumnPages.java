package io.lancejdbc.format.write;

import com.google.protobuf.ByteString;
import io.lancejdbc.format.UnsupportedFormatException;
import io.lancejdbc.format.proto.DataFiles.ColumnEntry;
import io.lancejdbc.format.proto.DataFiles.EncodingEntry;
import io.lancejdbc.format.proto.Layouts.BlobLayout;
import io.lancejdbc.format.proto.Layouts.ConstantLayout;
import io.lancejdbc.format.proto.Layouts.Layer;
import io.lancejdbc.format.proto.Layouts.MiniBlockLayout;
import io.lancejdbc.format.proto.Layouts.PageLayout;
import io.lancejdbc.format.proto.Manifests.Any;
import java.io.IOException;
import java.util.Objects;

/** Chooses the layouts of a column's pages, writes them and lists them. */
final class ColumnPages {
  /** From this width on, a value is read alone and not with a chunk. */
  private static final int MIN_ZIPPED_BYTES = 256;

  /** A column of ordinary values: an empty message in field 1. */
  private static final EncodingEntry VALUES =
      encoding("/lance.encodings.ColumnEncoding", ByteString.copyFrom(new byte[] {0x0A, 0}));

  private final String name;
  private final FileOutput out;
  private final boolean largeChunks;
  private final ColumnEntry.Builder column = ColumnEntry.newBuilder().setEncoding(VALUES);
  private long rows;

  ColumnPages(String name, FileOutput out, boolean largeChunks) {
    this.largeChunks = largeChunks;
    this.name = name;
    this.out = out;
  }

  /** Writes all that waits, as one page unless no layout holds it. */
  void write(Nesting nesting, Levels levels, Values values) throws IOException {
    if (values instanceof BlobValues blobs && blobs.hidesLevels()) {
      writeBlobs(PageRows.of(nesting, levels, values, false));
    } else {
      boolean hasDefinition = levels.hasRepetition() || !levels.allPresent();
      write(PageRows.of(nesting, levels, values, hasDefinition));
    }
  }

  ColumnEntry entry() {
    return column.build();
  }

  private void writeBlobs(PageRows page) throws IOException {
    PageBuffers buffers = new PageBuffers(out);
    MiniBlockLayout written =
        Objects.requireNonNull(MiniBlockPage.plan(page, largeChunks)).write(buffers).getMiniBlock();
    PageLayout.Builder descriptions =
        PageLayout.newBuilder()
            .setMiniBlock(written.toBuilder().clearLayers().addLayers(Layer.ITEM));
    BlobLayout.Builder layout =
        BlobLayout.newBuilder().setDescriptions(descriptions).addAllLayers(page.nesting().layers());
    add(page, buffers, PageLayout.newBuilder().setBlob(layout).build());
  }

  private void write(PageRows page) throws IOException {
    Values values = page.values();
    PageBuffers buffers = new PageBuffers(out);
    if (page.valueCount() == 0 || (page.levels().allAbsent() && hasNoValues(page))) {
      add(page, buffers, writeAbsent(page, buffers));
      return;
    }
    long bytes = values.zippedBytes(page.firstValue(), page.endValue());
    boolean wide = values.canZip() && bytes / page.valueCount() >= MIN_ZIPPED_BYTES;
    boolean misread = page.nesting().isMisreadZipped();
    MiniBlockPage chunks =
        values.canChunk() && (misread || !wide) ? MiniBlockPage.plan(page, largeChunks) : null;
    if (chunks != null) {
      add(page, buffers, chunks.write(buffers));
    } else if (values.canZip() && (!misread || !values.canChunk() || page.rows() == 1)) {
      add(page, buffers, FullZipPage.write(page, buffers));
    } else if (page.rows() > 1) {
      for (PageRows half : page.halves()) {
        write(half);
      }
    } else {
      throw new UnsupportedFormatException(
          "a row of column " + name + " with thousands of empty lists or packed bytes on end");
    }
  }

  /** Tells whether Lance reads a page of NULLs rightly from its levels alone. */
  private static boolean hasNoValues(PageRows page) {
    return (page.values() instanceof FixedValues fixed && fixed.zippedBytes(0, 1) == 0)
        || (page.nesting().depth() == 1 && !(page.values() instanceof PackedValues));
  }

  private static PageLayout writeAbsent(PageRows page, PageBuffers buffers) throws IOException {
    if (page.nesting().depth() > 1) {
      ByteSink repetitions = buffers.start().sink();
      if (page.levels().hasRepetition()) {
        page.levels().writeRepetitions(page.firstLevel(), page.endLevel(), repetitions);
      }
      buffers.end();
      page.levels().writeDefinitions(page.firstLevel(), page.endLevel(), buffers.start().sink());
      buffers.end();
    }
    return PageLayout.newBuilder()
        .setConstant(ConstantLayout.newBuilder().addAllLayers(page.layers()))
        .build();
  }

  private void add(PageRows page, PageBuffers buffers, PageLayout layout) {
    EncodingEntry encoding = encoding("/lance.encodings21.PageLayout", layout.toByteString());
    column.addPages(buffers.page().setRows(page.rows()).setFirstRow(rows).setEncoding(encoding));
    rows += page.rows();
  }

  private static EncodingEntry encoding(String type, ByteString description) {
    Any.Builder any = Any.newBuilder().setTypeUrl(type).setValue(description);
    return EncodingEntry.newBuilder()
        .setDirect(EncodingEntry.Direct.newBuilder().setDescription(any))
        .build();
  }
}
