package io.lancejdbc.storage.sdk.scan;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.primitives.Ints;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.format.file.Rows;
import io.lancejdbc.format.proto.Manifests.FragmentEntry;
import io.lancejdbc.format.table.Fragment;
import io.lancejdbc.storage.KeyRange;
import io.lancejdbc.storage.filter.StoredPath;
import io.lancejdbc.storage.rows.KeyHashes;
import io.lancejdbc.storage.sdk.version.Fragments;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What this process knows of one key in a table's fragments. Files never change, so that holds for
 * every version, and a commit leaves only its own small fragment to be read.
 */
final class KeyCache {
  private static final long MAX_BYTES = Runtime.getRuntime().maxMemory() / 8;
  private static final int ENTRY_BYTES = 400;

  /** A local fragment of so few rows is hashed as fast as it is scanned. */
  private static final int MAX_SMALL_ROWS = 8_192;

  /** Keys are read fragment by fragment, whereas a scan makes its requests side by side. */
  private static final int MAX_REMOTE_READS = 4;

  private static final Cache<Id, Known> KNOWN =
      CacheBuilder.newBuilder()
          .concurrencyLevel(1)
          .maximumWeight(MAX_BYTES)
          .<Id, Known>weigher((id, known) -> known.weight())
          .build();

  private final LanceSnapshot table;
  private final List<StoredPath> key;
  private final List<Integer> fieldIds;
  private final String uri;
  private final ExecutionContext context;
  private int readsLeft;

  private record Id(String table, List<String> files, List<Integer> fieldIds, long rows) {}

  /**
   * Either part is null until it has been worth reading.
   *
   * @param bounds of the key's first column, if that is an integer
   */
  record Known(@Nullable KeyRange bounds, @Nullable KeyHashes hashes) {
    private static final Known NOTHING = new Known(null, null);

    boolean excludes(@Nullable KeyRange range) {
      return bounds != null && range != null && !bounds.overlaps(range);
    }

    private int weight() {
      return Ints.saturatedCast(ENTRY_BYTES + (hashes == null ? 0 : hashes.bytes()));
    }
  }

  KeyCache(LanceSnapshot table, List<Integer> columns, ExecutionContext context) {
    this.table = table;
    this.key = columns.stream().map(i -> StoredPath.column(i, table.schema())).toList();
    this.context = context;
    fieldIds = columns.stream().map(i -> table.manifest().schema().columns().get(i).id()).toList();
    uri = table.location().uri();
    readsLeft = table.isRemote() ? MAX_REMOTE_READS : Integer.MAX_VALUE;
  }

  /**
   * Returns what is known of a fragment, for a search within some bounds. A large one is hashed
   * only once it has been searched repeatedly, so that a single query costs no more than a scan.
   */
  Known of(Fragment fragment, @Nullable KeyRange wanted) {
    Id id = id(fragment);
    Known known = KNOWN.getIfPresent(id);
    if (known != null && (known.hashes() != null || known.excludes(wanted))) {
      return known;
    }
    boolean small = isSmall(fragment);
    if (readsLeft == 0 || (known == null && (!small || table.isRemote()))) {
      known = Objects.requireNonNullElse(known, Known.NOTHING);
    } else if (known == null || (known.bounds() == null && key.get(0).type().isInteger())) {
      known = read(fragment, small);
    } else if (small || fits(table)) {
      known = read(fragment, true);
    }
    KNOWN.put(id, known);
    return known;
  }

  /** Tells whether a row may have the integer that begins its key within some bounds. */
  boolean mayOverlap(KeyRange range) {
    Fragments fragments = table.fragments();
    for (int position = 0; position < fragments.count(); position++) {
      Id id = id(fragments.get(position));
      Known known = KNOWN.getIfPresent(id);
      if (known == null || known.bounds() == null) {
        if (readsLeft == 0) {
          return true;
        }
        known = read(fragments.get(position), isSmall(fragments.get(position)));
        KNOWN.put(id, known);
      }
      if (!known.excludes(range)) {
        return true;
      }
    }
    return false;
  }

  /** Tells whether there is room for the hashes of all of a table's rows. */
  static boolean fits(LanceSnapshot table) {
    return table.rowCount() * KeyHashes.MAX_ROW_BYTES <= MAX_BYTES / 2;
  }

  private static boolean isSmall(Fragment fragment) {
    return fragment.isCounted() && fragment.entry().getPhysicalRows() <= MAX_SMALL_ROWS;
  }

  private Id id(Fragment fragment) {
    FragmentEntry entry = fragment.entry();
    List<String> files = new ArrayList<>(entry.getFilesCount());
    entry.getFilesList().forEach(file -> files.add(file.getPath()));
    return new Id(uri, files, fieldIds, entry.getPhysicalRows());
  }

  private Known read(Fragment fragment, boolean hashed) {
    readsLeft--;
    StoredRows source = new StoredRows(table, hashed ? key : key.subList(0, 1), context);
    int rows = source.attempt(fragment::physicalRows);
    long[] hashes = new long[hashed ? rows : 0];
    KeyRange bounds = key.get(0).type().isInteger() ? KeyRange.EMPTY : null;
    try (Operator batches = source.read(fragment, Rows.range(0, rows))) {
      int done = 0;
      for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
        context.cancellation().check();
        Batch keys = batch.decode();
        bounds = bounds == null ? null : bounds.with(keys.column(0).longs());
        if (hashed) {
          System.arraycopy(KeyHashes.hashesOf(keys), 0, hashes, done, keys.size());
        }
        done += batch.size();
      }
    }
    return new Known(bounds, hashed ? new KeyHashes(hashes) : null);
  }
}
