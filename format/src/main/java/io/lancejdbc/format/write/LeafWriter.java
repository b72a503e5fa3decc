package io.lancejdbc.format.write;

import io.lancejdbc.engine.column.BlobValue;
import io.lancejdbc.format.UnsupportedFormatException;
import io.lancejdbc.format.arrow.FieldKinds;
import io.lancejdbc.format.arrow.FieldMetadata;
import io.lancejdbc.format.proto.DataFiles.ColumnEntry;
import java.io.IOException;
import java.util.List;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.complex.LargeListVector;
import org.apache.arrow.vector.types.pojo.Field;

/** Turns one leaf of a table's column into levels and values, which are one column of a file. */
final class LeafWriter {
  private final Nesting nesting;
  private final Levels levels;
  private final Values values;
  private final FileOutput out;
  private final ColumnPages pages;

  /** The vector of each step, and the blobs, of the rows that are being added. */
  private final FieldVector[] vectors;

  private List<BlobValue> blobs = List.of();

  /** Takes the fields from the column to the leaf. */
  LeafWriter(List<Field> path, FileOutput out, int minorVersion) throws UnsupportedFormatException {
    this.nesting = new Nesting(path);
    this.levels = new Levels(nesting);
    this.values = valuesOf(path.get(path.size() - 1));
    this.out = out;
    this.pages = new ColumnPages(path.get(0).getName(), out, minorVersion > 1);
    this.vectors = new FieldVector[path.size()];
    if (!values.canChunk() && minorVersion == 1) {
      throw new UnsupportedFormatException(
          "strings or lists in a packed struct before file version 2.2");
    }
    if (values instanceof BlobValues older && older.hidesLevels() && levels.hasRepetition()) {
      throw new UnsupportedFormatException("a list of blobs before file version 2.2");
    }
  }

  private static Values valuesOf(Field leaf) throws UnsupportedFormatException {
    if (FieldKinds.isBlob(leaf)) {
      return BlobValues.of(FieldMetadata.hasStructBlob(leaf));
    }
    if (leaf.getDictionary() != null) {
      return new DictionaryValues(leaf);
    }
    return FieldKinds.isPacked(leaf)
        ? PackedValues.of(leaf)
        : Values.plain(FieldKinds.withBinaryJson(leaf));
  }

  boolean hasRoom(FieldVector column) {
    if (values instanceof DictionaryValues dictionary) {
      descend(column);
      return dictionary.hasRoom(vectors[vectors.length - 1]);
    }
    return true;
  }

  void add(FieldVector column, List<BlobValue> named) throws IOException {
    descend(column);
    blobs = named;
    add(0, 0, column.getValueCount(), nesting.maxRepetition());
    blobs = List.of();
  }

  private void descend(FieldVector column) {
    vectors[0] = column;
    for (int i = 1; i < vectors.length; i++) {
      vectors[i] = vectors[i - 1].getChildrenFromFields().get(nesting.step(i - 1).child());
    }
  }

  /** Adds a range of a step's values, the first of which begins at a repetition level. */
  private void add(int depth, int from, int to, int firstRepetition) throws IOException {
    Nesting.Step step = nesting.step(depth);
    for (int at = from; at < to; ) {
      int repetition = at == from ? firstRepetition : step.repetition();
      int end = step.nullLevel() == 0 ? to : Validity.nextNull(vectors[depth], at, to);
      if (end == at) {
        addNull(step, repetition);
        end++;
      } else if (depth == vectors.length - 1) {
        levels.addPresent(repetition, end - at);
        addValues(vectors[depth], at, end);
      } else if (step.emptyLevel() == 0) {
        add(depth + 1, at * step.size(), end * step.size(), repetition);
      } else {
        addLists(depth, at, end, repetition);
      }
      at = end;
    }
  }

  private void addNull(Nesting.Step step, int repetition) {
    if (step.slots() == 0) {
      levels.addAbsent(repetition, step.nullLevel());
    }
    for (int i = 0; i < step.slots(); i++) {
      levels.addAbsent(repetition, step.nullLevel());
      values.addNull(step.nullLevel());
    }
  }

  private void addValues(FieldVector leaf, int from, int to) throws IOException {
    if (values instanceof BlobValues descriptions) {
      descriptions.add(leaf, from, to, blobs, out);
    } else {
      values.add(leaf, from, to);
    }
  }

  private void addLists(int depth, int from, int to, int firstRepetition) throws IOException {
    Nesting.Step step = nesting.step(depth);
    int start = offset(vectors[depth], from);
    for (int list = from; list < to; list++) {
      int repetition = list == from ? firstRepetition : step.repetition();
      int end = offset(vectors[depth], list + 1);
      if (start == end) {
        levels.addAbsent(repetition, step.emptyLevel());
      } else {
        add(depth + 1, start, end, repetition);
      }
      start = end;
    }
  }

  private static int offset(FieldVector lists, long index) {
    return lists instanceof LargeListVector
        ? (int) lists.getOffsetBuffer().getLong(index * Long.BYTES)
        : lists.getOffsetBuffer().getInt(index * Integer.BYTES);
  }

  /** Returns how much memory waits for the next page. */
  long bytes() {
    return levels.bytes() + values.bytes();
  }

  void flush() throws IOException {
    if (levels.count() > 0) {
      pages.write(nesting, levels, values);
      levels.clear();
      values.clear();
    }
  }

  ColumnEntry finish() throws IOException {
    flush();
    return pages.entry();
  }
}
