package io.lancejdbc.format.scan;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import io.lancejdbc.engine.column.BlobValue;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.format.RowAddress;
import io.lancejdbc.format.UnsupportedFormatException;
import io.lancejdbc.format.array.ArrayReader;
import io.lancejdbc.format.codec.Scratch;
import io.lancejdbc.format.file.Expect;
import io.lancejdbc.format.file.FieldReader;
import io.lancejdbc.format.file.FileInput;
import io.lancejdbc.format.file.ReadContext;
import io.lancejdbc.format.file.Rows;
import io.lancejdbc.format.layout.LayoutReader;
import io.lancejdbc.format.table.Fragment;
import io.lancejdbc.format.table.FragmentFile;
import io.lancejdbc.format.table.SchemaField;
import io.lancejdbc.format.value.BlobAddress;
import io.lancejdbc.format.value.FragmentFiles;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One stream's view of a fragment, which opens a data file when a reader first needs it. */
final class OpenFragment implements FragmentFiles, Closeable {
  /** What is read ahead of one column, and of all together. */
  private static final int COLUMN_READ_BYTES = 64 << 10;

  private static final int READ_BYTES = 1 << 20;

  private final FragmentReader owner;
  private final Fragment fragment;
  private final List<FragmentFile> files;
  private final Map<Integer, FileInput> inputs = new ConcurrentHashMap<>();
  private final ListMultimap<Integer, Place> places = ArrayListMultimap.create();
  private final Scratch scratch;
  private final int rows;

  private record Place(int file, int column) {}

  OpenFragment(FragmentReader owner, Fragment fragment) throws IOException {
    this.owner = owner;
    this.fragment = fragment;
    files = fragment.files();
    rows = fragment.physicalRows();
    scratch =
        new Scratch(Math.min(COLUMN_READ_BYTES, READ_BYTES / Math.max(1, owner.columns().size())));
    for (int file = 0; file < files.size(); file++) {
      FragmentFile stored = files.get(file);
      stored.checkReadable();
      Expect.that(!stored.isLegacy(), "a fragment has files of the legacy format beside others");
      for (int i = 0; i < stored.fieldIds().size(); i++) {
        int id = stored.fieldIds().get(i);
        int column = stored.columnIndexes().get(i);
        if (id >= 0 && column != -1) {
          places.put(id, new Place(file, column));
        }
      }
    }
  }

  /** Returns null for a field that no file holds, and that is NULL in every row. */
  @Nullable FieldReader reader(List<SchemaField> path) throws IOException {
    path.get(path.size() - 1).checkReadable();
    Set<Boolean> arrays = new HashSet<>();
    addVersions(path.get(0), arrays);
    if (arrays.size() > 1) {
      throw new UnsupportedFormatException("a column in files of version 2.0 and of a later one");
    }
    return arrays.contains(true) ? ArrayReader.of(path, this) : LayoutReader.of(path, this);
  }

  private void addVersions(SchemaField field, Set<Boolean> arrays) {
    for (Place place : places.get(field.id())) {
      arrays.add(files.get(place.file()).version().equals("2.0"));
    }
    field.children().forEach(child -> addVersions(child, arrays));
  }

  @Override
  public List<Located> findAll(SchemaField field) throws IOException {
    List<Located> found = new ArrayList<>(1);
    for (Place place : places.get(field.id())) {
      FileInput input = inputs.get(place.file());
      if (input == null) {
        input = open(files.get(place.file()), owner.context());
        inputs.put(place.file(), input);
      }
      found.add(new Located(input, place.column()));
    }
    return found;
  }

  static FileInput open(FragmentFile file, ReadContext context) throws IOException {
    FileInput input = new FileInput(file.location(), context);
    Expect.that(
        input.file().version().equals(file.version()),
        "a data file has another version than its manifest says");
    return input;
  }

  Collection<FileInput> inputs() {
    return inputs.values();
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
    return new StoredBlob(address, owner);
  }

  /** Returns the values of a position for some rows. */
  LongColumn positions(ScanColumn.Position position, Rows some) throws IOException {
    long[] values = new long[some.count()];
    int[] runs = some.runs();
    for (int run = 0, at = 0; run < runs.length; run += 2) {
      int first = some.first() + runs[run];
      int count = runs[run + 1] - runs[run];
      switch (position) {
        case STABLE_ID -> fragment.rowIds().read(first, values, at, count);
        case FRAGMENT_ID -> Arrays.fill(values, at, at + count, fragment.id());
        case ADDRESS -> {
          long address = RowAddress.of(fragment.id(), first);
          for (int i = 0; i < count; i++) {
            values[at + i] = address + i;
          }
        }
      }
      at += count;
    }
    return new LongColumn(position.type(), values.length, values, null);
  }

  @Override
  public void close() throws IOException {
    for (FileInput input : inputs.values()) {
      input.close();
    }
  }
}
