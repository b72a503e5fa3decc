package io.lancejdbc.storage.sdk.scan;

import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.format.RowAddress;
import io.lancejdbc.storage.filter.FilterText;
import io.lancejdbc.storage.filter.IndexTrust;
import io.lancejdbc.storage.filter.StoredPath;
import io.lancejdbc.storage.index.StoredIndex;
import io.lancejdbc.storage.sdk.damage.DamageGuard;
import io.lancejdbc.storage.sdk.runtime.NativeCalls;
import io.lancejdbc.storage.sdk.version.Fragments;
import io.lancejdbc.storage.sdk.version.Scanners;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.arrow.vector.UInt8Vector;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;
import org.lance.Dataset;
import org.lance.ipc.ScanOptions;
import org.roaringbitmap.RoaringBitmap;

/** The rows that Lance's scanner names for a filter. One thread at a time asks for them. */
final class Matches implements RowFinder {
  /** Without an index, each call filters about this many rows, so that a scan can stop early. */
  private static final long ROWS_PER_CALL = 1 << 20;

  private final LanceSnapshot table;
  private final FilterText filter;
  private final Cancellation cancellation;
  private final List<StoredIndex> indexes;
  private final Map<Integer, RoaringBitmap> found = new HashMap<>();
  private final RoaringBitmap none = new RoaringBitmap();

  /** How many of the fragments Lance has been asked about. */
  private int asked;

  private Set<Integer> answered = Set.of();

  Matches(LanceSnapshot table, FilterText filter, Cancellation cancellation) {
    this.table = table;
    this.filter = filter;
    this.cancellation = cancellation;
    indexes =
        filter.indexed() ? new IndexTrust(table.storedIndexes()).on(filter.paths()) : List.of();
  }

  @Override
  public @Nullable RoaringBitmap in(int fragment) {
    if (!isCovered(fragment)) {
      return null;
    }
    if (filter.indexed() ? asked == 0 : !answered.contains(fragment)) {
      ask();
    }
    return Objects.requireNonNullElse(found.remove(fragment), none);
  }

  @Override
  public boolean mayBeIn(int fragment) {
    if (!filter.indexed() || !isCovered(fragment)) {
      return true;
    }
    if (asked == 0) {
      ask();
    }
    return found.containsKey(fragment);
  }

  private boolean isCovered(int fragment) {
    for (StoredIndex index : indexes) {
      if (index.segments().stream().noneMatch(segment -> segment.mayCover(fragment))) {
        return false;
      }
    }
    return true;
  }

  private void ask() {
    Fragments fragments = table.fragments();
    long end = filter.indexed() ? Long.MAX_VALUE : fragments.start(asked) + ROWS_PER_CALL;
    int last = fragments.positionOf(Math.min(end, fragments.rowCount()) - 1);
    List<Integer> ids =
        fragments.ids().subList(asked, last + 1).stream().filter(this::isCovered).toList();
    asked = last + 1;
    answered = filter.indexed() ? Set.of() : Set.copyOf(ids);
    ScanOptions.Builder options =
        new ScanOptions.Builder()
            .columns(List.of())
            .withRowAddress(true)
            .filter(filter.text())
            .useScalarIndex(filter.indexed());
    if (!filter.indexed() || ids.size() < fragments.count()) {
      options.fragmentIds(ids);
    }
    found.putAll(
        NativeCalls.call(
            table.handle(),
            table.location(),
            cancellation,
            version -> {
              new DamageGuard(table.location(), version, cancellation).beforeFilter(ids, filter);
              return addresses(version.dataset(), options.build());
            }));
  }

  private Map<Integer, RoaringBitmap> addresses(Dataset dataset, ScanOptions options)
      throws IOException {
    Map<Integer, RoaringBitmap> offsets = new HashMap<>();
    try (ArrowReader reader = Scanners.open(dataset, options)) {
      while (!cancellation.isCancelled() && reader.loadNextBatch()) {
        UInt8Vector addresses =
            (UInt8Vector)
                reader.getVectorSchemaRoot().getVector(StoredPath.ROW_ADDRESS.names().get(0));
        for (int row = 0; row < addresses.getValueCount(); row++) {
          long address = addresses.get(row);
          offsets
              .computeIfAbsent(RowAddress.fragment(address), id -> new RoaringBitmap())
              .add(RowAddress.offset(address));
        }
      }
    }
    cancellation.check();
    return offsets;
  }
}
