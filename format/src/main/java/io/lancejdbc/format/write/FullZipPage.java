package io.lancejdbc.format.write;

import io.lancejdbc.format.proto.Layouts.FullZipLayout;
import io.lancejdbc.format.proto.Layouts.PageLayout;
import java.io.IOException;

/** A page in which each value follows a control word with its levels. */
final class FullZipPage {
  private FullZipPage() {}

  static PageLayout write(PageRows page, PageBuffers buffers) throws IOException {
    Levels levels = page.levels();
    Values values = page.values();
    int repetitionBits = bitsFor(page.nesting().maxRepetition());
    int definitionBits = page.hasDefinition() ? bitsFor(page.nesting().maxDefinition()) : 0;
    int bits = repetitionBits + definitionBits;
    int controlBytes = bits > Short.SIZE ? Integer.BYTES : (bits + Byte.SIZE - 1) / Byte.SIZE;
    boolean fixed = values.lengthBytes() == 0;
    ByteSink rowStarts = new ByteSink();
    FileOutput out = buffers.start();
    long start = out.position();
    int value = page.firstValue();
    for (int level = page.firstLevel(); level < page.endLevel(); level++) {
      if (levels.startsRow(level)) {
        rowStarts.putInt((int) (out.position() - start));
      }
      int definition = levels.definition(level);
      out.sink().put((long) levels.repetition(level) << definitionBits | definition, controlBytes);
      if (levels.hasSlot(level)) {
        if (fixed || definition == 0) {
          values.zip(value, out.sink());
        }
        value++;
      }
      out.drain();
    }
    rowStarts.putInt((int) (out.position() - start));
    buffers.end();
    if (!fixed || levels.hasRepetition()) {
      buffers.add(rowStarts);
    }
    FullZipLayout.Builder layout =
        FullZipLayout.newBuilder()
            .setRepetitionBits(repetitionBits)
            .setDefinitionBits(definitionBits)
            .setItems(page.endLevel() - page.firstLevel())
            .setVisibleItems(page.valueCount())
            .setValues(values.compression())
            .addAllLayers(page.layers());
    return PageLayout.newBuilder()
        .setFullZip(
            fixed
                ? layout.setValueBits(values.zippedBytes(0, 1) * Byte.SIZE)
                : layout.setLengthBits(values.lengthBytes() * Byte.SIZE))
        .build();
  }

  private static int bitsFor(int level) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(level);
  }
}
