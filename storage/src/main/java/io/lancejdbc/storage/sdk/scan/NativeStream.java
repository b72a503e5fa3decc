package io.lancejdbc.storage.sdk.scan;

import io.lancejdbc.engine.arrow.ArrowColumn;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.rows.ArrowBounds;
import io.lancejdbc.storage.sdk.damage.DamageGuard;
import io.lancejdbc.storage.sdk.runtime.NativeCalls;
import io.lancejdbc.storage.sdk.runtime.RefCounted;
import io.lancejdbc.storage.sdk.version.Scanners;
import io.lancejdbc.storage.sdk.version.TableVersion;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.util.TransferPair;
import org.jspecify.annotations.Nullable;
import org.lance.ipc.ScanOptions;

/** Reads slices one after another, on a thread of {@link NativeCalls}. */
final class NativeStream implements NativeCalls.Handle {
  private static final int FEW_ROWS = 64;

  private final RefCounted<TableVersion> version;
  private final TableLocation location;
  private final ReadSpec spec;
  private final ScanProjection projection;
  private final Slices slices;
  private @Nullable ArrowReader reader;
  private @Nullable VectorSchemaRoot setAside;
  private boolean loadedAhead;
  private volatile boolean abandoned;

  /**
   * Columns that are valid until the next read; no rows at the end.
   *
   * @param last whether it is known that no rows follow
   */
  record Rows(List<ArrowColumn> columns, int size, boolean last) {
    static final Rows NONE_YET = new Rows(List.of(), 0, false);
    static final Rows END = new Rows(List.of(), 0, true);
  }

  NativeStream(LanceSnapshot table, ReadSpec spec, Slices slices) {
    this.location = table.location();
    this.spec = spec;
    this.projection = ScanProjection.ofScan(spec.columns(), table);
    this.slices = slices;
    this.version = table.handle().retain();
  }

  @Override
  public void checkNotRemoved(TableLocation table, Exception failure) {
    version.get().checkNotRemoved(table, failure);
  }

  Rows next() throws IOException {
    dropSetAside();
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
        reader = Scanners.open(version.get().dataset(), options.build());
      }
      if (!loadedAhead && !reader.loadNextBatch()) {
        closeReader();
        continue;
      }
      loadedAhead = false;
      VectorSchemaRoot root = reader.getVectorSchemaRoot();
      if (root.getRowCount() > 0) {
        for (FieldVector column : root.getFieldVectors()) {
          ArrowBounds.checkNestedStrings(column);
        }
        long bytes = root.getFieldVectors().stream().mapToLong(FieldVector::getBufferSize).sum();
        slices.observe(bytes, root.getRowCount());
        return looksLikeLookup(root)
            ? lookAhead(root, reader)
            : new Rows(projection.view(root, reader), root.getRowCount(), false);
      }
    }
    return Rows.END;
  }

  private boolean looksLikeLookup(VectorSchemaRoot root) {
    return spec.useIndex()
        && root.getRowCount() <= FEW_ROWS
        && root.getSchema().getFields().stream().allMatch(NativeStream::isMovable);
  }

  /** The next batch may replace a dictionary, and Arrow's transfers of nested types lose detail. */
  private static boolean isMovable(Field field) {
    return field.getDictionary() == null
        && field.getChildren().isEmpty()
        && !(field.getType() instanceof ArrowType.ExtensionType);
  }

  /** Finds the end of an index's only slice in this call, which saves a change of threads. */
  private Rows lookAhead(VectorSchemaRoot root, ArrowReader open) throws IOException {
    List<FieldVector> moved = new ArrayList<>();
    for (FieldVector column : root.getFieldVectors()) {
      TransferPair transfer = column.getTransferPair(column.getField(), column.getAllocator());
      transfer.transfer();
      moved.add((FieldVector) transfer.getTo());
    }
    int size = root.getRowCount();
    setAside = new VectorSchemaRoot(root.getSchema(), moved, size);
    List<ArrowColumn> columns = projection.view(setAside, open);
    loadedAhead = open.loadNextBatch();
    if (!loadedAhead) {
      closeReader();
    }
    return new Rows(columns, size, !loadedAhead);
  }

  private void dropSetAside() {
    if (setAside != null) {
      setAside.close();
      setAside = null;
    }
  }

  /** Tells a read that is under way to start no further slice. */
  void abandon() {
    abandoned = true;
  }

  void close() {
    try {
      dropSetAside();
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
