package io.lancejdbc.format.scan;

import io.lancejdbc.format.file.FieldReader;
import io.lancejdbc.format.file.FileInput;
import io.lancejdbc.format.file.Rows;
import java.io.IOException;
import java.util.List;

/**
 * Fetches the bytes of a scan from an object store, for as many rows at a time as memory allows.
 */
final class Prefetch {
  private static final long MAX_BYTES = Math.min(32L << 20, Runtime.getRuntime().maxMemory() / 32);

  /** About how much of a column a single row brings along. */
  private static final long CHUNK_BYTES = 8 << 10;

  private final OpenFragment files;
  private final List<FieldReader> fields;
  private final Rows rows;
  private final double rowBytes;
  private int end;

  Prefetch(OpenFragment files, List<FieldReader> fields, Rows rows) {
    this.files = files;
    this.fields = fields;
    this.rows = rows;
    rowBytes = (1.0 + fields.stream().mapToLong(FieldReader::storedBytes).sum()) / files.rows();
  }

  /** Has the bytes at hand for some rows from one on, and returns where those rows end. */
  int cover(int position) throws IOException {
    if (position >= end) {
      int stop = (int) Math.min(rows.end(), position + Math.max(1, MAX_BYTES / rowBytes));
      if (rows.isSparse()) {
        int single = (int) (MAX_BYTES / (rowBytes + CHUNK_BYTES * fields.size()));
        stop = Math.max(stop, rows.after(position, single));
      }
      Rows some = rows.within(position, stop);
      files.inputs().forEach(FileInput::forgetFetched);
      do {
        for (FieldReader field : fields) {
          field.plan(some);
        }
      } while (FileInput.fetchWanted(files.inputs()));
      end = stop;
    }
    return end;
  }
}
