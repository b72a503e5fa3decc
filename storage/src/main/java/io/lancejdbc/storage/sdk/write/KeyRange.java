package io.lancejdbc.storage.sdk.write;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.ScanRequest;
import io.lancejdbc.storage.TableSnapshot;
import io.lancejdbc.storage.sdk.scan.NativeTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.lance.FragmentMetadata;

/**
 * Bounds on the values of an integer column. Those of stored fragments are remembered, so that a
 * rising key needs no scan to be known as new.
 */
public record KeyRange(long least, long most) {
  public static final KeyRange EMPTY = new KeyRange(Long.MAX_VALUE, Long.MIN_VALUE);

  private static final int MAX_FRAGMENTS = 20_000;
  private static final Cache<Rows, KeyRange> KNOWN =
      CacheBuilder.newBuilder().maximumSize(MAX_FRAGMENTS).build();

  /**
   * A column of a fragment, whose files never change and have names that no others have.
   *
   * @param deletions names the rows that the bounds leave out; empty for none
   */
  private record Rows(List<String> files, String deletions, String column) {
    static Rows all(FragmentMetadata fragment, String column) {
      return new Rows(ConcurrentCommits.paths(fragment), "", column);
    }

    static Rows left(FragmentMetadata fragment, String column) {
      return new Rows(
          ConcurrentCommits.paths(fragment),
          Objects.toString(fragment.getDeletionFile(), ""),
          column);
    }
  }

  /** Returns bounds for a stored version, reading the column unless all fragments are known. */
  public static KeyRange of(TableSnapshot table, ColumnRef column, ExecutionContext context) {
    String name = table.columns().get(column.index()).name();
    List<Rows> unknown = new ArrayList<>();
    KeyRange range = EMPTY;
    for (FragmentMetadata fragment :
        NativeTable.of(table).call(context.cancellation(), ConcurrentCommits::fragments).values()) {
      KeyRange known = KNOWN.getIfPresent(Rows.all(fragment, name));
      known = known == null ? KNOWN.getIfPresent(Rows.left(fragment, name)) : known;
      if (known == null) {
        unknown.add(Rows.left(fragment, name));
      } else {
        range = new KeyRange(Math.min(range.least, known.least), Math.max(range.most, known.most));
      }
    }
    if (unknown.isEmpty()) {
      return range;
    }
    ScanRequest request = new ScanRequest(List.of(column), null, List.of(), null, null);
    KeyRange read = EMPTY;
    try (Operator values = table.scan(request, PushdownMode.AUTO).open(context)) {
      for (Batch batch = values.next(); batch != null; batch = values.next()) {
        read = read.with(batch.column(0).longs());
      }
    }
    for (Rows rows : unknown) {
      KNOWN.put(rows, read);
    }
    return read;
  }

  /** Notes that these bounds hold for a column of some new fragments. */
  public void remember(NewFragments added, String column) {
    added.fragments().forEach(fragment -> KNOWN.put(Rows.all(fragment, column), this));
  }

  public KeyRange with(LongColumn column) {
    long low = least;
    long high = most;
    long[] values = column.values();
    for (int row = 0; row < column.size(); row++) {
      low = Math.min(low, values[row]);
      high = Math.max(high, values[row]);
    }
    return new KeyRange(low, high);
  }

  public boolean overlaps(KeyRange other) {
    return least <= other.most && other.least <= most;
  }
}
