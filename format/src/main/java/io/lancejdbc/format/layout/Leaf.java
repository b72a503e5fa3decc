package io.lancejdbc.format.layout;

import io.lancejdbc.format.codec.Scratch;
import io.lancejdbc.format.file.FileInput;
import io.lancejdbc.format.file.ReadContext;
import io.lancejdbc.format.proto.Layouts.Layer;
import io.lancejdbc.format.value.FragmentFiles;
import io.lancejdbc.format.value.StructFormat;
import io.lancejdbc.format.value.ValueFormat;
import java.io.IOException;
import java.util.List;

/**
 * What the readers of a column's pages share.
 *
 * @param lists tells for each field down to the leaf whether it is a list
 */
record Leaf(ValueFormat format, boolean[] lists, FileInput input, FragmentFiles files) {
  ReadContext context() {
    return input.context();
  }

  Scratch scratch() {
    return files.scratch();
  }

  /** Returns a flat column of the same file, such as the one that describes blobs. */
  Leaf flat(ValueFormat other) {
    return new Leaf(other, new boolean[1], input, files);
  }

  /** Lance 7 gives the description of a blob one layer too many, in which nothing is NULL. */
  Layers layers(List<Layer> stored) throws IOException {
    boolean extra =
        format instanceof StructFormat
            && stored.size() == lists.length + 1
            && stored.get(0) == Layer.ITEM;
    return new Layers(extra ? stored.subList(1, stored.size()) : stored, lists);
  }
}
