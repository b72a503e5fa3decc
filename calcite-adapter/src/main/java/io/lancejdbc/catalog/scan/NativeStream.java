package io.lancejdbc.catalog.scan;

import io.lancejdbc.catalog.TableLocation;
import io.lancejdbc.engine.arrow.ArrowColumn;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;
import org.lance.Dataset;
import org.lance.ipc.LanceScanner;
import org.lance.ipc.ScanOptions;

/** Reads slices one after another, on a thread of {@link NativeCalls}. */
final class NativeStream implements NativeCalls.Handle {
  private final Shared<TableVersion> version;
  private final TableLocation location;
  private final ReadSpec spec;
  private final Projection projection;
  private final Slices slices;
  private @Nullable ArrowReader reader;
  private volatile boolean abandoned;

  /** Columns that are valid until the next read; no rows at the end. */
  record Rows(List<ArrowColumn> columns, int size) {
    static final Rows END = new Rows(List.of(), 0);
  }

  NativeStream(LanceSnapshot table, ReadSpec spec, Slices slices) {
    this.location = table.location();
    this.spec = spec;
    this.projection = Projection.ofScan(spec.columns(), table);
    this.slices = slices;
    this.version = table.handle().retain();
  }

  /** Starts a scan. Its reader needs no scanner, and must be closed exactly once. */
  static ArrowReader open(Dataset dataset, ScanOptions options) throws IOException {
    try (LanceScanner scanner = dataset.newScan(options)) {
      return scanner.scanBatches();
    } catch (IOException | RuntimeException e) {
      throw e;
    } catch (Exception e) {
      throw new IOException(e);
    }
  }

  @Override
  public TableVersion version() {
    return version.get();
  }

  Rows next() throws IOException {
    while (!abandoned) {
      if (reader == null) {
        Slices.Slice slice = slices.next();
        if (slice == null) {
          break;
        }
        DamageGuard guard = new DamageGuard(location, version.get(), spec.columns(), spec.filter());
        if (spec.useIndex()) {
          guard.beforeLookup(slice.fragmentIds());
        } else {
          guard.beforeScan(slice.fragmentIds());
        }
        ScanOptions.Builder options = spec.options(slice, version.get());
        projection.addTo(options);
        reader = open(version.get().dataset(), options.build());
      }
      if (!reader.loadNextBatch()) {
        closeReader();
        continue;
      }
      VectorSchemaRoot root = reader.getVectorSchemaRoot();
      if (root.getRowCount() > 0) {
        for (FieldVector column : root.getFieldVectors()) {
          NestedOffsets.check(column);
        }
        long bytes = root.getFieldVectors().stream().mapToLong(FieldVector::getBufferSize).sum();
        slices.observe(bytes, root.getRowCount());
        return new Rows(projection.view(root, reader), root.getRowCount());
      }
    }
    return Rows.END;
  }

  /** Tells a read that is under way to start no further slice. */
  void abandon() {
    abandoned = true;
  }

  void close() {
    try {
      closeReader();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      version.release();
    }
  }

  private void closeReader() throws IOException {
    ArrowReader open = reader;
    reader = null;
    if (open != null) {
      open.close();
    }
  }
}
