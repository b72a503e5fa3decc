package io.lancejdbc.storage.sdk.scan;

import io.lancejdbc.engine.arrow.ArrowColumn;
import io.lancejdbc.engine.column.BlobValue;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.filter.LanceText;
import io.lancejdbc.storage.sdk.runtime.NativeCalls;
import io.lancejdbc.storage.sdk.runtime.RefCounted;
import io.lancejdbc.storage.sdk.version.TableManifests;
import io.lancejdbc.storage.sdk.version.TableVersion;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.IntPredicate;
import org.apache.arrow.vector.UInt1Vector;
import org.apache.arrow.vector.UInt8Vector;
import org.apache.arrow.vector.complex.StructVector;
import org.lance.BlobFile;

/**
 * The values of a blob column. They keep no native handle open. They can be read until their
 * connection closes, by opening their version again if need be.
 */
record StoredBlobs(LanceSnapshot table, String name) {
  private static final int INLINE_KIND = 0;
  private static final int EXTERNAL_KIND = 3;

  /** Views the addresses that a scan returns in place of blobs. */
  ArrowColumn column(StructVector addresses, ArrowColumn rowIds) {
    UInt8Vector positions = addresses.getChild("position", UInt8Vector.class);
    UInt8Vector sizes = addresses.getChild("size", UInt8Vector.class);
    UInt1Vector kinds = addresses.getChild("kind", UInt1Vector.class);
    // File version 2.0 marks NULL as no bytes at position 1, and version 2.2 at position 0.
    IntPredicate nulls =
        row ->
            addresses.isNull(row)
                || (sizes.get(row) == 0
                    && (kinds == null
                        ? positions.get(row) == 1
                        : positions.get(row) == 0 && kinds.get(row) == INLINE_KIND));
    return ArrowColumn.computed(
        DataType.BLOB,
        addresses.getValueCount(),
        nulls,
        row -> {
          boolean unknown = kinds != null && kinds.get(row) == EXTERNAL_KIND && sizes.get(row) == 0;
          return new Value(rowIds.getLong(row), unknown ? -1 : sizes.get(row));
        });
  }

  private <T> T withFile(long rowId, NativeCalls.Work<BlobFile, T> work) {
    Callable<T> read =
        () -> {
          RefCounted<TableVersion> version = version();
          try {
            List<BlobFile> files = version.get().dataset().takeBlobs(List.of(rowId), name);
            try (BlobFile file = files.get(0)) {
              return work.apply(Objects.requireNonNull(file));
            }
          } finally {
            version.release();
          }
        };
    if (table.isConnectionClosed()) {
      throw expired("its connection is closed");
    }
    if (!LanceText.isNameable(name)) {
      throw SqlState.NOT_SUPPORTED.error(
          "Lance cannot fetch blobs of column " + SqlText.name(name) + "; rename it");
    }
    return NativeCalls.call(table.location(), new Cancellation(), read, unwanted -> {});
  }

  private RefCounted<TableVersion> version() throws IOException {
    if (table.handle().tryRetain()) {
      return table.handle();
    }
    TableManifest stored =
        TableManifests.version(table.location(), table.manifest(), table.version());
    if (stored == null) {
      throw expired("its version of the table is gone");
    }
    if (!stored.isSameCommit(table.manifest())) {
      throw expired("the table was replaced");
    }
    return TableVersion.alone(table.location(), stored);
  }

  private QueryException expired(String reason) {
    return SqlState.OBJECT_CLOSED.error(
        "A BLOB of table " + table.location() + " can no longer be read: " + reason);
  }

  private final class Value implements BlobValue {
    private final long rowId;
    private volatile long length;

    Value(long rowId, long length) {
      this.rowId = rowId;
      this.length = length;
    }

    @Override
    public long length() {
      if (length < 0) {
        length = withFile(rowId, BlobFile::size);
      }
      return length;
    }

    @Override
    public byte[] read(long offset, int count) {
      return count == 0 ? new byte[0] : withFile(rowId, file -> file.readRange(offset, count));
    }
  }
}
