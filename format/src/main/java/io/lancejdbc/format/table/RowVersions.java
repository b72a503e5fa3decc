package io.lancejdbc.format.table;

import com.google.protobuf.ByteString;
import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.proto.Sequences.VersionRuns;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** A version of the table for each row of a fragment, by offset. */
public final class RowVersions {
  /** What Lance gives for rows that were written before it kept lineage. */
  private static final long UNRECORDED = 1;

  /** The offset at which each run starts, and then the number of rows. */
  private final int[] starts;

  private final long[] versions;

  private RowVersions(int[] starts, long[] versions) {
    this.starts = starts;
    this.versions = versions;
  }

  static RowVersions parse(ByteString bytes, int physicalRows) throws IOException {
    if (bytes.isEmpty()) {
      return new RowVersions(new int[] {0, physicalRows}, new long[] {UNRECORDED});
    }
    List<VersionRuns.Run> runs = Sections.parse(VersionRuns.parser(), bytes).getRunsList();
    int[] starts = new int[runs.size() + 1];
    long[] versions = new long[runs.size()];
    int count = 0;
    long rows = 0;
    for (VersionRuns.Run run : runs) {
      int length = Segment.of(run.getRows()).count();
      if (length > 0) {
        rows += length;
        versions[count++] = run.getVersion();
        starts[count] = (int) rows;
      }
    }
    if (rows != physicalRows) {
      throw new MalformedFileException(
          "a fragment of " + physicalRows + " rows has the lineage of " + rows);
    }
    return new RowVersions(Arrays.copyOf(starts, count + 1), versions);
  }

  /** Returns the version of one row. */
  public long get(int offset) {
    return versions[run(Objects.checkIndex(offset, starts[starts.length - 1]))];
  }

  /** Copies the versions of a range of rows into an array. */
  public void read(int offset, long[] target, int at, int length) {
    Objects.checkFromIndexSize(offset, length, starts[starts.length - 1]);
    int done = 0;
    for (int i = run(offset); done < length; i++) {
      int part = Math.min(length - done, starts[i + 1] - offset - done);
      Arrays.fill(target, at + done, at + done + part, versions[i]);
      done += part;
    }
  }

  private int run(int offset) {
    int found = Arrays.binarySearch(starts, offset);
    return found >= 0 ? found : ~found - 1;
  }
}
