package io.lancejdbc.storage.sdk.scan;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.format.proto.Manifests.DataFileEntry;
import io.lancejdbc.format.table.DeletionFiles;
import io.lancejdbc.format.table.Fragment;
import io.lancejdbc.storage.KeyRange;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.ScanRequest;
import java.util.ArrayList;
import java.util.List;

/**
 * Remembers the bounds of integer key columns in stored fragments, so that a rising key needs no
 * scan to be known as new.
 */
public final class FragmentRanges {
  /** A table of fewer rows is read as fast as its bounds are found. */
  private static final long MIN_ROWS = 50_000;

  private static final int MAX_FRAGMENTS = 20_000;
  private static final Cache<Rows, KeyRange> KNOWN =
      CacheBuilder.newBuilder().maximumSize(MAX_FRAGMENTS).build();

  /**
   * A column of a fragment, known by its files, which never change and have unique names.
   *
   * @param deletions names the rows that the bounds leave out; empty for none
   */
  private record Rows(List<String> files, String deletions, String column) {
    static Rows all(Fragment fragment, String column) {
      return new Rows(files(fragment), "", column);
    }

    static Rows live(Fragment fragment, String column) {
      String deletions =
          fragment.hasDeletions()
              ? DeletionFiles.name(fragment.id(), fragment.entry().getDeletionFile())
              : "";
      return new Rows(files(fragment), deletions, column);
    }

    private static List<String> files(Fragment fragment) {
      return fragment.entry().getFilesList().stream().map(DataFileEntry::getPath).toList();
    }
  }

  private FragmentRanges() {}

  /** Returns true without looking where a scan is cheap: in a small table, or with an index. */
  static boolean mayOverlap(
      LanceSnapshot table, ColumnRef column, KeyRange range, ExecutionContext context) {
    String name = table.columns().get(column.index()).name();
    return table.rowCount() < MIN_ROWS
        || table.indexes().stream().anyMatch(index -> index.columns().contains(name))
        || range.overlaps(bounds(table, column, name, context));
  }

  /** Reads the column unless the bounds of all fragments are known. */
  private static KeyRange bounds(
      LanceSnapshot table, ColumnRef column, String name, ExecutionContext context) {
    List<Rows> unknown = new ArrayList<>();
    KeyRange range = KeyRange.EMPTY;
    for (Fragment fragment : table.fragments().stored()) {
      KeyRange known = KNOWN.getIfPresent(Rows.all(fragment, name));
      known = known == null ? KNOWN.getIfPresent(Rows.live(fragment, name)) : known;
      if (known == null) {
        unknown.add(Rows.live(fragment, name));
      } else {
        range = range.with(known);
      }
    }
    if (unknown.isEmpty()) {
      return range;
    }
    KeyRange read = KeyRange.EMPTY;
    try (Operator values =
        table.scan(ScanRequest.of(List.of(column), null), PushdownMode.AUTO).open(context)) {
      for (Batch batch = values.next(); batch != null; batch = values.next()) {
        read = read.with(batch.column(0).longs());
      }
    }
    for (Rows rows : unknown) {
      KNOWN.put(rows, read);
    }
    return read;
  }
}
