package io.lancejdbc.storage.sdk.write;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.format.proto.Manifests.DataFileEntry;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.write.DataFileWriter;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.rows.RowEncoder;
import io.lancejdbc.storage.rows.VectorRows;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A data file that the driver writes itself, on the statement's thread. */
final class PlainFile implements NewDataFile {
  private final TableLocation table;
  private final Store store;
  private final RowEncoder encoder;
  private final DataFileWriter writer;
  private boolean empty = true;
  private @Nullable DataFileEntry entry;

  PlainFile(FragmentTarget target, Cancellation cancellation) {
    this.table = target.location();
    this.store = target.store();
    this.encoder = new RowEncoder(table, target.fields());
    try {
      this.writer =
          new DataFileWriter(
              store.cancelledBy(cancellation), target.columns(), target.fileVersion());
    } catch (IOException e) {
      throw WriteFailures.translate(table, e);
    }
  }

  @Override
  public boolean add(Batch rows) {
    try (VectorRows encoded = encoder.vectors(rows)) {
      if (!empty && !writer.hasRoom(encoded.vectors())) {
        return false;
      }
      writer.add(encoded.vectors(), encoded.blobs());
      empty = false;
      return true;
    } catch (IOException e) {
      throw WriteFailures.translate(table, e);
    }
  }

  @Override
  public void end() {
    try {
      entry = writer.finish();
    } catch (IOException e) {
      throw WriteFailures.translate(table, e);
    }
  }

  @Override
  public DataFileEntry await() {
    return Objects.requireNonNull(entry);
  }

  @Override
  public void abandon() {
    try {
      writer.close();
    } catch (IOException ignored) {
      // The failure that led here is the one to report. VACUUM removes what is left.
    }
    if (entry != null) {
      NewFragments.discard(store, List.of(entry));
    }
  }
}
