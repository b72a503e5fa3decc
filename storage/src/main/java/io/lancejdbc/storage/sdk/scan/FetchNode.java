package io.lancejdbc.storage.sdk.scan;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterators;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.node.UnaryNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.format.RowAddress;
import io.lancejdbc.format.file.Expect;
import io.lancejdbc.format.file.Rows;
import io.lancejdbc.format.table.Fragment;
import io.lancejdbc.format.table.RowIdIndex;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.filter.StoredPath;
import io.lancejdbc.storage.rows.RowEncoder;
import io.lancejdbc.storage.rows.SourceNode;
import io.lancejdbc.storage.sdk.runtime.LanceFailures;
import io.lancejdbc.storage.sdk.runtime.RefCounted;
import io.lancejdbc.storage.sdk.version.TableVersion;
import io.lancejdbc.storage.search.FoundRows;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Appends stored columns to rows that are known by their keys, so that only the rows that are
 * wanted are read in full.
 *
 * @param key the input's column of values of {@code keyPath}, which do not repeat
 * @param keyPath the address or the id of a row
 * @param lenient whether a key without a row is dropped; otherwise it is damage
 */
record FetchNode(
    @Override PlanNode input,
    int key,
    StoredPath keyPath,
    LanceSnapshot table,
    List<StoredPath> columns,
    boolean lenient)
    implements UnaryNode {
  /** Bounds the rows that are put back in order, and those that wait for one round of requests. */
  private static final long MAX_HELD_BYTES = 8L << 20;

  @Override
  public List<DataType> outputTypes() {
    return Stream.concat(input.outputTypes().stream(), fetchedTypes().stream()).toList();
  }

  private List<DataType> fetchedTypes() {
    return columns.stream().map(StoredPath::type).toList();
  }

  @Override
  public String describe(ExecutionContext context) {
    return "LanceFetch columns=" + columns;
  }

  @Override
  public Operator open(ExecutionContext context) {
    return fetching(input.open(context), context);
  }

  @Override
  public List<Operator> openParallel(ExecutionContext context, int limit) {
    return Streams.wrapAll(input.openParallel(context, limit), rows -> fetching(rows, context));
  }

  private Operator fetching(Operator rows, ExecutionContext context) {
    StoredRows source = new StoredRows(table, columns, context);
    RefCounted<TableVersion> version = table.handle().retain();
    return Streams.chain(
        () -> {
          Batch known = table.isRemote() ? gather(rows) : rows.next();
          return known == null ? null : fetch(known, source, context);
        },
        () -> {
          try (rows) {
            version.release();
          }
        });
  }

  private @Nullable Batch gather(Operator rows) {
    List<Batch> gathered = new ArrayList<>();
    for (long bytes = 0; bytes < MAX_HELD_BYTES; ) {
      Batch batch = rows.next();
      if (batch == null) {
        break;
      }
      Batch decoded = batch.decode();
      gathered.add(decoded);
      bytes += RowEncoder.bytes(decoded);
    }
    return gathered.isEmpty() ? null : new FoundRows(input.outputTypes(), gathered).joined();
  }

  private Operator fetch(Batch keyed, StoredRows source, ExecutionContext context) {
    long[] all = source.attempt(() -> addresses(keyed, context.cancellation()));
    int[] existing =
        IntStream.range(0, all.length).filter(row -> all[row] != RowIdIndex.ABSENT).toArray();
    if (existing.length < all.length && !lenient) {
      throw LanceFailures.damaged(table.location(), "a row cannot be found by its id");
    }
    Batch known = existing.length < all.length ? keyed.take(existing, existing.length) : keyed;
    long[] addresses = Arrays.stream(existing).mapToLong(row -> all[row]).toArray();
    if (IntStream.range(1, addresses.length).allMatch(row -> addresses[row - 1] < addresses[row])) {
      AtomicInteger done = new AtomicInteger();
      return Streams.map(
          read(addresses, source),
          context.cancellation(),
          fetched -> beside(known.slice(done.getAndAdd(fetched.size()), fetched.size()), fetched));
    }
    int step =
        (int)
            Math.max(1, Math.min(Batch.TARGET_ROWS, MAX_HELD_BYTES / RowWidths.of(columns, table)));
    AtomicInteger next = new AtomicInteger();
    return Streams.generate(
        () -> {
          int from = Math.min(addresses.length, next.getAndAdd(step));
          int to = Math.min(addresses.length, from + step);
          return from == to
              ? null
              : beside(
                  known.slice(from, to - from),
                  inOrder(Arrays.copyOfRange(addresses, from, to), source, context));
        });
  }

  private long[] addresses(Batch known, Cancellation cancellation) throws IOException {
    TableManifest manifest = table.manifest();
    boolean ids = keyPath.equals(StoredPath.ROW_ID) && manifest.hasStableRowIds();
    long[] addresses = Arrays.copyOf(known.column(key).longs().values(), known.size());
    for (int row = 0; row < addresses.length; row++) {
      if (ids) {
        addresses[row] = manifest.rowIdIndex().address(addresses[row], cancellation);
      } else if (lenient && !isLive(addresses[row], manifest, cancellation)) {
        addresses[row] = RowIdIndex.ABSENT;
      }
    }
    return addresses;
  }

  private static boolean isLive(long address, TableManifest manifest, Cancellation cancellation)
      throws IOException {
    Fragment fragment = manifest.fragment(RowAddress.fragment(address));
    int offset = RowAddress.offset(address);
    return fragment != null
        && offset >= 0
        && offset < fragment.physicalRows()
        && !(fragment.hasDeletions() && fragment.deletions(cancellation).contains(offset));
  }

  private Batch inOrder(long[] addresses, StoredRows source, ExecutionContext context) {
    long[] sorted = Arrays.stream(addresses).sorted().distinct().toArray();
    int[] order =
        Arrays.stream(addresses)
            .mapToInt(address -> Arrays.binarySearch(sorted, address))
            .toArray();
    PlanNode rows = new SourceNode(fetchedTypes(), unused -> read(sorted, source));
    return FoundRows.of(rows, context).joined().take(order, order.length);
  }

  /** Reads the rows at ascending addresses. */
  private Operator read(long[] addresses, StoredRows source) {
    Map<Fragment, Rows> parts = new LinkedHashMap<>();
    for (int from = 0, to = 0; from < addresses.length; from = to) {
      int id = RowAddress.fragment(addresses[from]);
      while (to < addresses.length && RowAddress.fragment(addresses[to]) == id) {
        to++;
      }
      Fragment fragment =
          source.attempt(
              () -> {
                Fragment found = table.manifest().fragment(id);
                Expect.that(found != null, "a row cannot be found by its id");
                return Objects.requireNonNull(found);
              });
      parts.put(
          fragment,
          Rows.at(Arrays.stream(addresses, from, to).mapToInt(RowAddress::offset).toArray()));
    }
    source.prepare(List.copyOf(parts.keySet()));
    Iterator<Map.Entry<Fragment, Rows>> left = parts.entrySet().iterator();
    return source.chain(
        () -> {
          Map.Entry<Fragment, Rows> part = Iterators.getNext(left, null);
          return part == null ? null : source.read(part.getKey(), part.getValue());
        });
  }

  private static Batch beside(Batch known, Batch fetched) {
    return new Batch(
        ImmutableList.<Column>builder().addAll(known.columns()).addAll(fetched.columns()).build(),
        known.size());
  }
}
