package io.lancejdbc.storage.commit.rows;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.format.RowAddress;
import io.lancejdbc.format.commit.LaterCommits;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.commit.Committer;
import io.lancejdbc.storage.rows.AddressSet;
import io.lancejdbc.storage.sdk.scan.LanceSnapshot;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;
import org.roaringbitmap.RoaringBitmap;

/** Follows rows of one version into a later one. */
public final class MovedRows {
  private MovedRows() {}

  /** Returns the later address of each of some rows; {@code 40001} if their commit would fail. */
  public static LongUnaryOperator follow(
      LanceSnapshot base, LanceSnapshot later, AddressSet rows, ExecutionContext context) {
    Committer committer = Committer.of(base.location(), context);
    TableManifest manifest = later.manifest();
    LongStream.Builder moved = LongStream.builder();
    try {
      LaterCommits others =
          new LaterCommits(base.manifest(), manifest, committer.log(manifest.store()));
      others.checkSameTable();
      base.checkConstraints(manifest, rows.size() > 0);
      for (int fragment : rows.fragments()) {
        // A fold keeps the order of a fragment's rows.
        LaterCommits.Rows found =
            others.find(fragment, RoaringBitmap.bitmapOf(rows.offsets(fragment)));
        for (int offset : found.offsets()) {
          moved.add(RowAddress.of(found.fragment().id(), offset));
        }
      }
    } catch (IOException e) {
      throw committer.translate(e);
    }
    long[] from = rows.toArray();
    long[] to = moved.build().toArray();
    return address -> to[Arrays.binarySearch(from, address)];
  }
}
