package io.lancejdbc.storage.sdk.scan;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.ColumnBuilder;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.storage.filter.StoredPath;
import io.lancejdbc.storage.sdk.version.TableVersion;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The decoded columns of one version of a small table that is scanned often. Starting a scan in
 * Lance costs more than all else in a query on such a table.
 */
final class KeptColumns {
  private static final int SCANS_BEFORE_KEEPING = 8;
  private static final long MAX_BYTES = 256L << 10;

  private final Map<StoredPath, HeapColumn> columns = new HashMap<>();
  private int scans;
  private long freeBytes = MAX_BYTES;

  private KeptColumns() {}

  /** Returns null unless all rows of a small table are read, in columns of plain values. */
  static @Nullable KeptColumns serving(LanceSnapshot table, ReadSpec spec) {
    TableVersion version = table.handle().get();
    long rows = table.rowCount();
    boolean suits =
        spec.isWhole()
            && rows > 0
            && rows <= Batch.TARGET_ROWS
            && rows * spec.columns().size() * Long.BYTES <= MAX_BYTES
            && table.fragments().equals(version.knownFragments())
            && spec.columns().stream().allMatch(KeptColumns::isPlain);
    return suits
        ? version.derived().get(KeptColumns.class, KeptColumns.class, KeptColumns::new)
        : null;
  }

  private static boolean isPlain(StoredPath path) {
    TypeKind kind = path.type().kind();
    return path.type().storage() != TypeKind.Storage.OBJECT
        && kind != TypeKind.JSON
        && kind != TypeKind.OTHER;
  }

  /** Returns the table's rows, if each of these columns is kept. */
  synchronized @Nullable Batch find(List<StoredPath> paths) {
    List<Column> found = new ArrayList<>(paths.size());
    for (StoredPath path : paths) {
      HeapColumn column = columns.get(path);
      if (column == null) {
        return null;
      }
      found.add(column);
    }
    return new Batch(found, found.get(0).size());
  }

  /** Wraps a scan so that it caches its rows, once the table has been scanned often enough. */
  synchronized Operator watch(Operator scan, List<StoredPath> paths, int rows) {
    if (scans < SCANS_BEFORE_KEEPING) {
      scans++;
      return scan;
    }
    return freeBytes > 0 ? new Copying(scan, paths, rows) : scan;
  }

  private synchronized void keep(StoredPath path, HeapColumn column) {
    if (!columns.containsKey(path) && spend(column.estimatedBytes())) {
      columns.put(path, column);
    }
  }

  /** Once a table exceeds its budget, nothing more of it is copied. */
  private synchronized boolean spend(long bytes) {
    freeBytes -= bytes;
    return freeBytes >= 0;
  }

  private final class Copying implements Operator {
    private final Operator scan;
    private final List<StoredPath> paths;
    private final int rows;
    private final List<ColumnBuilder> copies = new ArrayList<>();
    private long bytes;

    Copying(Operator scan, List<StoredPath> paths, int rows) {
      this.scan = scan;
      this.paths = paths;
      this.rows = rows;
      paths.forEach(path -> copies.add(ColumnBuilder.of(path.type(), rows)));
    }

    @Override
    public @Nullable Batch next() {
      Batch batch = scan.next();
      for (int i = 0; batch != null && i < copies.size(); i++) {
        HeapColumn part = batch.column(i).decode();
        bytes += part.estimatedBytes();
        if (bytes > MAX_BYTES) {
          spend(bytes);
          copies.clear();
        } else {
          ColumnBuilder copy = copies.get(i);
          copy.appendAll(part);
          if (copy.size() == rows) {
            keep(paths.get(i), copy.build());
          }
        }
      }
      return batch;
    }

    @Override
    public void close() {
      scan.close();
    }
  }
}
