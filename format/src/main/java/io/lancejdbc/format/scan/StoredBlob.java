package io.lancejdbc.format.scan;

import com.google.common.base.Strings;
import io.lancejdbc.engine.column.BlobValue;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.format.file.Expect;
import io.lancejdbc.format.file.FileLocation;
import io.lancejdbc.format.store.PercentEncoding;
import io.lancejdbc.format.store.StoredFile;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.format.value.BlobAddress;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;

/** A blob that opens its file for each read, so that it holds nothing while it is kept. */
final class StoredBlob implements BlobValue {
  private static final String DATA_SUFFIX = ".lance";

  private final BlobAddress address;
  private final TableManifest manifest;
  private final ScanFailures failures;
  private final boolean fileAccess;
  private volatile long length;

  private interface Work<T> {
    T on(StoredFile file) throws IOException;
  }

  StoredBlob(BlobAddress address, FragmentReader reader) {
    this.address = address;
    manifest = reader.manifest();
    failures = reader.failures();
    fileAccess = reader.context().fileAccess();
    length =
        address.kind() == BlobAddress.Kind.EXTERNAL && address.size() == 0 ? -1 : address.size();
  }

  @Override
  public long length() {
    if (length < 0) {
      length = Math.max(0, withFile(StoredFile::size) - address.position());
    }
    return length;
  }

  @Override
  public byte[] read(long offset, int count) {
    if (count == 0) {
      return new byte[0];
    }
    return withFile(
        file -> {
          long start = address.position() + offset;
          // A damaged size must not decide how much is allocated.
          Expect.that(
              count < 1 << 20 || count <= file.size() - start,
              "a blob lies beyond the end of its file");
          byte[] bytes = new byte[count];
          file.read(start, bytes, 0, count);
          return bytes;
        });
  }

  private <T> T withFile(Work<T> work) {
    failures.checkBlobsReadable();
    try (StoredFile file = open()) {
      return work.on(file);
    } catch (IOException e) {
      throw failures.ofBlob(e);
    } catch (UncheckedIOException e) {
      throw failures.ofBlob(Objects.requireNonNull(e.getCause()));
    }
  }

  private StoredFile open() throws IOException {
    FileLocation data = address.dataFile();
    return switch (address.kind()) {
      case INLINE -> data.store().open(data.path(), data.size());
      case PACKED, DEDICATED -> data.store().open(sidecar(data.path()), 0);
      case EXTERNAL -> external(address.uri());
    };
  }

  /** Such a file lies in a folder with the data file's stem, named by its id's bits in reverse. */
  private String sidecar(String dataPath) {
    String name = dataPath.substring(dataPath.lastIndexOf('/') + 1);
    String stem =
        name.endsWith(DATA_SUFFIX) ? name.substring(0, name.length() - DATA_SUFFIX.length()) : name;
    return stem
        + "/"
        + Strings.padStart(Integer.toBinaryString(Integer.reverse(address.id())), Integer.SIZE, '0')
        + ".blob";
  }

  private StoredFile external(String uri) throws IOException {
    // Whoever can write a table's files could otherwise read all that this connection can.
    if (!fileAccess) {
      throw SqlState.NOT_PERMITTED.error(
          "An external blob cannot be read, because this connection has file_access=false");
    }
    if (address.id() != 0) {
      return manifest.folder(address.id(), "").open(uri, 0);
    }
    int name = Math.max(uri.lastIndexOf('/'), uri.lastIndexOf('\\')) + 1;
    Expect.that(name > 0, "an external blob has no absolute location");
    String file = uri.substring(name);
    return manifest
        .store()
        .at(uri.substring(0, name))
        .open(uri.contains("://") ? PercentEncoding.decode(file) : file, 0);
  }
}
