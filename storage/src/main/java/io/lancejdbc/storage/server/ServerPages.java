package io.lancejdbc.storage.server;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.storage.filter.LanceText;
import io.lancejdbc.storage.filter.ScanPlan;
import io.lancejdbc.storage.filter.StoredPath;
import io.lancejdbc.storage.search.FoundRows;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lance.namespace.model.QueryTableRequest;

/**
 * Reads rows from a server, a page at a time. Each page begins with the last row of the one before,
 * which exposes a server that ignores offsets or changes the order of its rows.
 */
final class ServerPages implements Operator {
  private static final int FIRST_ROWS = 1_024;

  /** A server may cut a page short, but to no fewer rows than this. */
  private static final int MIN_CUT_ROWS = 1_000;

  private static final int MAX_ROWS = 1 << 20;
  private static final int MAX_LISTED_ROWS = 10_000;
  private static final long PAGE_BYTES = 8L << 20;
  private static final int GROWTH = 16;
  private static final Duration TRUSTED_AGE = Duration.ofSeconds(1);

  private final ServerTable table;
  private final List<StoredPath> columns;
  private final @Nullable String filter;
  private final Cancellation cancellation;

  /** What the server is asked for; the last is the row's id. */
  private final List<StoredPath> asked;

  private final Deque<Batch> ready = new ArrayDeque<>();
  private long position;
  private long remaining;
  private long pageRows = FIRST_ROWS;
  private long lastId;
  private int pages;
  private volatile boolean closed;

  /** Takes neither a filter nor an offset for a snapshot that shows only some rows. */
  ServerPages(
      ServerTable table,
      List<StoredPath> columns,
      @Nullable String filter,
      long offset,
      long limit,
      Cancellation cancellation) {
    this.table = table;
    this.columns = columns;
    this.filter = filter;
    this.cancellation = cancellation;
    this.position = offset;
    this.remaining = limit;
    this.asked =
        Stream.concat(
                columns.stream()
                    .map(ServerPages::source)
                    .filter(path -> !path.equals(StoredPath.ROW_ID))
                    .distinct(),
                Stream.of(StoredPath.ROW_ID))
            .toList();
    for (StoredPath column : columns) {
      if (column.type().kind() == TypeKind.BLOB) {
        throw TableService.refusal(
            "read column " + column + " of table " + table.location(),
            "a query gives only the address of a BLOB; select the other columns");
      }
    }
  }

  private static StoredPath source(StoredPath column) {
    return column.equals(StoredPath.FRAGMENT_ID) ? StoredPath.ROW_ADDRESS : column;
  }

  @Override
  public @Nullable Batch next() {
    while (true) {
      cancellation.check();
      if (closed) {
        throw ScanPlan.closed(table.location());
      }
      if (!ready.isEmpty() || remaining == 0) {
        return ready.poll();
      }
      nextThatFits().forEach(batch -> ready.add(output(batch)));
      if (pages++ > 0 || table.age().compareTo(TRUSTED_AGE) > 0) {
        table.checkNotReplaced(cancellation);
      }
    }
  }

  /**
   * The width of rows is not known in advance, so a page that is too large is asked for smaller.
   */
  private List<Batch> nextThatFits() {
    long[] shown = table.shownIds();
    while (true) {
      try {
        return shown == null ? nextPage() : nextListed(shown);
      } catch (QueryException e) {
        if (e.state() != SqlState.TOO_COMPLEX || pageRows == 1) {
          throw e;
        }
        pageRows = Math.max(1, Math.min(pageRows, remaining) / GROWTH);
      }
    }
  }

  private List<Batch> nextListed(long[] shown) {
    int end = (int) Math.min(shown.length, position + Math.min(pageRows, MAX_LISTED_ROWS));
    List<Batch> rows = fetch(Arrays.copyOfRange(shown, (int) position, end));
    position = end;
    remaining = end == shown.length ? 0 : remaining;
    return rows;
  }

  private List<Batch> nextPage() {
    int overlap = pages == 0 ? 0 : 1;
    // Under a filter Lance garbles NULL structs, so those rows are found first and fetched then.
    boolean fetches =
        filter != null && !asked.stream().allMatch(path -> path.survivesFilter(table.schema()));
    long wanted =
        Math.min(remaining, fetches ? Math.min(pageRows, MAX_LISTED_ROWS) : pageRows) + overlap;
    if (position > Integer.MAX_VALUE) {
      throw TableService.refusal(
          "read table " + table.location(), "a query cannot skip so many rows; add a filter");
    }
    QueryTableRequest request =
        table.request().filter(filter).k((int) wanted).offset((int) position - overlap);
    List<Batch> rows = new ArrayList<>(read(request, fetches ? List.of(StoredPath.ROW_ID) : asked));
    long[] ids = ids(rows);
    if (ids.length > wanted || (overlap == 1 && (ids.length == 0 || ids[0] != lastId))) {
      throw ArrowAnswer.garbled(table.location(), "its pages do not follow each other");
    }
    int fresh = ids.length - overlap;
    if (fresh == 0) {
      remaining = 0;
      return List.of();
    }
    if (fetches) {
      rows = fetch(Arrays.copyOfRange(ids, overlap, ids.length));
      if (rows.stream().mapToLong(Batch::size).sum() != fresh) {
        throw ArrowAnswer.garbled(table.location(), "a row cannot be found by its id");
      }
    } else {
      Batch first = rows.remove(0);
      if (first.size() > overlap) {
        rows.add(0, first.slice(overlap, first.size() - overlap));
      }
    }
    position += fresh;
    remaining = ids.length < Math.min(wanted, MIN_CUT_ROWS) ? 0 : remaining - fresh;
    lastId = ids[ids.length - 1];
    return rows;
  }

  /** Returns those of some rows that exist, in the order of their ids in the list. */
  private List<Batch> fetch(long[] ids) {
    if (ids.length == 0) {
      return List.of();
    }
    String list =
        LongStream.of(ids)
            .sorted()
            .mapToObj(Long::toString)
            .collect(Collectors.joining(",", "_rowid IN (", ")"));
    // Lance applies a limit before such a list, so the limit must be out of reach.
    List<Batch> rows = read(table.request().filter(list).k(Integer.MAX_VALUE), asked);
    long[] found = ids(rows);
    if (Arrays.equals(found, ids)) {
      return rows;
    }
    Map<Long, Integer> places = new HashMap<>();
    LongStream.of(found).forEach(id -> places.put(id, places.size()));
    int[] order =
        LongStream.of(ids)
            .mapToInt(id -> places.getOrDefault(id, -1))
            .filter(row -> row >= 0)
            .toArray();
    if (order.length != found.length) {
      throw ArrowAnswer.garbled(table.location(), "it holds rows that were not asked for");
    }
    Batch all = new FoundRows(asked.stream().map(StoredPath::type).toList(), rows).joined();
    List<Batch> ordered = new ArrayList<>();
    for (int first = 0; first < order.length; first += Batch.TARGET_ROWS) {
      int[] part =
          Arrays.copyOfRange(order, first, Math.min(order.length, first + Batch.TARGET_ROWS));
      ordered.add(all.take(part, part.length));
    }
    return ordered;
  }

  private List<Batch> read(QueryTableRequest request, List<StoredPath> paths) {
    // Lance takes an empty list for all columns.
    List<String> names =
        paths.stream().limit(Math.max(1, paths.size() - 1)).map(this::spell).toList();
    ArrowAnswer answer = table.query(request, names, cancellation);
    List<Batch> rows = answer.rows(paths);
    long count = rows.stream().mapToLong(Batch::size).sum();
    if (paths.size() == asked.size() && count > 0) {
      pageRows =
          Math.max(
              1, Math.min(Math.min(MAX_ROWS, count * GROWTH), PAGE_BYTES * count / answer.size()));
    }
    return rows;
  }

  private String spell(StoredPath column) {
    if (!column.names().stream().allMatch(name -> name.indexOf('`') < 0)) {
      throw ScanPlan.unreadableName(column, table.location());
    }
    return column.field() == null ? column.names().get(0) : LanceText.path(column.names());
  }

  private static long[] ids(List<Batch> rows) {
    return rows.stream()
        .flatMapToLong(
            batch ->
                Arrays.stream(
                    batch.column(batch.columns().size() - 1).longs().values(), 0, batch.size()))
        .toArray();
  }

  private Batch output(Batch rows) {
    int address = asked.indexOf(StoredPath.ROW_ADDRESS);
    if (address >= 0
        && !Arrays.equals(
            rows.column(address).longs().values(),
            0,
            rows.size(),
            rows.column(asked.size() - 1).longs().values(),
            0,
            rows.size())) {
      table.noteThatIdsDiffer();
    }
    List<Column> values = new ArrayList<>(columns.size());
    for (StoredPath column : columns) {
      Column read = rows.column(asked.indexOf(source(column)));
      values.add(column.equals(StoredPath.FRAGMENT_ID) ? StoredPath.fragmentIds(read) : read);
    }
    return new Batch(values, rows.size());
  }

  @Override
  public void close() {
    closed = true;
  }
}
