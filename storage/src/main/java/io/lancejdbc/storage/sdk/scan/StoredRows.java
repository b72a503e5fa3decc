package io.lancejdbc.storage.sdk.scan;

import io.lancejdbc.engine.column.OutOfLine;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.format.file.ReadContext;
import io.lancejdbc.format.file.Rows;
import io.lancejdbc.format.scan.FragmentReader;
import io.lancejdbc.format.scan.ScanColumn;
import io.lancejdbc.format.table.Fragment;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.filter.StoredPath;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Reads some columns of a version, for one execution. */
final class StoredRows {
  private final LanceSnapshot table;
  private final List<StoredPath> paths;
  private final Cancellation cancellation;
  private final FragmentReader reader;

  StoredRows(LanceSnapshot table, List<StoredPath> paths, ExecutionContext context) {
    this.table = table;
    this.paths = paths;
    cancellation = context.cancellation();
    TableManifest manifest = table.manifest();
    reader =
        new FragmentReader(
            manifest,
            paths.stream().map(path -> column(path, manifest)).toList(),
            ReadContext.of(context),
            new ReadFailures(table, cancellation));
  }

  private ScanColumn column(StoredPath path, TableManifest manifest) {
    if (path.field() == null) {
      return path.equals(StoredPath.FRAGMENT_ID)
          ? ScanColumn.Position.FRAGMENT_ID
          : path.equals(StoredPath.ROW_ID) && manifest.hasStableRowIds()
              ? ScanColumn.Position.STABLE_ID
              : ScanColumn.Position.ADDRESS;
    }
    return new ScanColumn.Stored(manifest.schema().fieldsTo(path.names()), path.type());
  }

  /** Does work on the table's files, and turns its failure into the error for users. */
  <T> T attempt(OutOfLine.Computation<T, IOException> work) {
    return reader.attempt(work);
  }

  RoaringBitmap deletions(Fragment fragment) throws IOException {
    return fragment.deletions(cancellation);
  }

  /** Fetches the metadata of some fragments side by side, if they are on an object store. */
  void prepare(List<Fragment> fragments) {
    if (table.isRemote()) {
      reader.prepare(fragments);
    }
  }

  Operator read(Fragment fragment, Rows rows) {
    return table.handle().get().isLegacy()
        ? new LegacyScan(table, paths, fragment.id(), rows, cancellation)
        : reader.read(fragment, rows);
  }

  /** Returns the rows of one piece after another. Any thread may close the stream. */
  Operator chain(Supplier<@Nullable Operator> pieces) {
    return new PieceStream(pieces, table, cancellation);
  }
}
