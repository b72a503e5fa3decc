package io.lancejdbc.storage.sdk.scan;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.format.LocalFiles;
import io.lancejdbc.format.RowAddress;
import io.lancejdbc.format.page.PageScan;
import io.lancejdbc.format.page.StoredColumn;
import io.lancejdbc.format.page.ValueFormat;
import io.lancejdbc.format.proto.Manifests.DataFileEntry;
import io.lancejdbc.format.proto.Manifests.FragmentEntry;
import io.lancejdbc.storage.filter.StoredPath;
import io.lancejdbc.storage.sdk.damage.VerifiedFiles;
import io.lancejdbc.storage.sdk.version.TableVersion;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** Finds the pages of a scan's columns, if all of them are flat and the table is local. */
final class DirectColumns {
  private final Path root;
  private final List<StoredPath> paths;
  private final List<Integer> fieldIds = new ArrayList<>();
  private final List<ValueFormat> formats = new ArrayList<>();

  private DirectColumns(Path root, List<StoredPath> paths) {
    this.root = root;
    this.paths = paths;
  }

  static @Nullable DirectColumns of(LanceSnapshot table, List<StoredPath> paths) {
    Path root = LocalFiles.resolve(table.location().uri(), "");
    TableVersion version = table.handle().get();
    if (root == null
        || version.isLegacy()
        || (version.hasStableRowIds() && paths.contains(StoredPath.ROW_ID))) {
      return null;
    }
    Map<List<String>, Integer> ids = new HashMap<>();
    table.schema().pathsById().forEach((id, names) -> ids.put(names, id));
    DirectColumns columns = new DirectColumns(root, paths);
    for (StoredPath path : paths) {
      Field field = path.field();
      if (field != null) {
        ValueFormat format = path.names().size() == 1 ? ValueFormat.of(field, path.type()) : null;
        Integer id = ids.get(path.names());
        if (format == null || id == null) {
          return null;
        }
        columns.fieldIds.add(id);
        columns.formats.add(format);
      }
    }
    return columns;
  }

  /** Returns the stored columns of a fragment, or null if it is left to the SDK. */
  @Nullable List<StoredColumn> read(FragmentEntry fragment) {
    if (fragment.hasDeletionFile() || fragment.getPhysicalRows() <= 0) {
      return null;
    }
    List<StoredColumn> columns = new ArrayList<>();
    for (int i = 0; i < fieldIds.size(); i++) {
      StoredColumn column = read(fragment, fieldIds.get(i), formats.get(i));
      if (column == null) {
        return null;
      }
      columns.add(column);
    }
    return PageScan.fits(columns) ? columns : null;
  }

  private @Nullable StoredColumn read(FragmentEntry fragment, int fieldId, ValueFormat format) {
    List<DataFileEntry> holders =
        fragment.getFilesList().stream()
            .filter(file -> file.getFieldIdsList().contains(fieldId))
            .toList();
    if (holders.size() != 1) {
      return null;
    }
    DataFileEntry file = holders.get(0);

    if (file.hasBaseId() || file.getColumnIndexesCount() != file.getFieldIdsCount()) {
      return null;
    }
    try {
      Path path = root.resolve("data/" + file.getPath());
      return VerifiedFiles.find(path, true) == null
          ? null
          : StoredColumn.read(
              path,
              file.getColumnIndexes(file.getFieldIdsList().indexOf(fieldId)),
              format,
              fragment.getPhysicalRows());
    } catch (IOException | InvalidPathException e) {
      // The SDK knows more layouts, and says better what is wrong with a file.
      return null;
    }
  }

  /** Puts the hidden columns among the stored ones of a fragment's rows from {@code first} on. */
  Operator withHidden(Operator stored, int fragmentId, long first, Cancellation cancellation) {
    if (paths.size() == fieldIds.size()) {
      return stored;
    }
    AtomicLong next = new AtomicLong(RowAddress.of(fragmentId, first));
    return Streams.map(
        stored,
        cancellation,
        batch -> {
          long address = next.getAndAdd(batch.size());
          Iterator<Column> values = batch.columns().iterator();
          List<Column> columns = new ArrayList<>(paths.size());
          for (StoredPath path : paths) {
            columns.add(path.field() != null ? values.next() : hidden(path, address, batch.size()));
          }
          return new Batch(columns, batch.size());
        });
  }

  private static Column hidden(StoredPath path, long firstAddress, int count) {
    boolean fragmentId = path.equals(StoredPath.FRAGMENT_ID);
    long[] values = new long[count];
    for (int i = 0; i < count; i++) {
      values[i] = fragmentId ? RowAddress.fragment(firstAddress) : firstAddress + i;
    }
    return new LongColumn(path.type(), count, values, null);
  }
}
