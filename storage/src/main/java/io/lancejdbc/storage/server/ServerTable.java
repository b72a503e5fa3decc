package io.lancejdbc.storage.server;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.ScanRequest;
import io.lancejdbc.storage.TableIndex;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.filter.ScanNode;
import io.lancejdbc.storage.filter.ScanPlan;
import io.lancejdbc.storage.filter.StoredPath;
import io.lancejdbc.storage.filter.StoredSchema;
import io.lancejdbc.storage.index.StoredIndex;
import io.lancejdbc.storage.rows.SourceNode;
import io.lancejdbc.storage.search.IndexAccess;
import io.lancejdbc.storage.table.Definitions;
import io.lancejdbc.storage.table.History;
import io.lancejdbc.storage.table.RowWriter;
import io.lancejdbc.storage.table.StoredVersion;
import io.lancejdbc.storage.table.Table;
import io.lancejdbc.storage.table.TableDefinition;
import io.lancejdbc.storage.table.TableOptions;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.lance.namespace.model.CountTableRowsRequest;
import org.lance.namespace.model.QueryTableRequest;
import org.lance.namespace.model.QueryTableRequestColumns;
import org.lance.namespace.model.QueryTableRequestVector;

/** One version of a table whose rows a server reads and writes. It needs no native code. */
public final class ServerTable implements StoredVersion {
  private final TableService service;
  private final ServerVersion version;

  private final long opened;

  /** Whether a scan has met a row whose id is not its address. */
  private final AtomicBoolean idsDiffer;

  /** The ids of the only rows that this snapshot shows; null for all. */
  private final long @Nullable [] only;

  private ServerTable(
      TableService service,
      ServerVersion version,
      long opened,
      AtomicBoolean idsDiffer,
      long @Nullable [] only) {
    this.service = service;
    this.version = version;
    this.opened = opened;
    this.idsDiffer = idsDiffer;
    this.only = only;
  }

  /** Opens a version, or for null the latest. */
  public static ServerTable open(TableService service, @Nullable Long number) {
    ServerVersion.Identity identity = ServerVersion.Identity.of(service, number);
    Supplier<ServerVersion> read =
        () -> {
          QueryTableRequest firstRow = request(service, identity.number()).k(1);
          byte[] answer = service.read("open", client -> client.queryTable(firstRow));
          return ServerVersion.of(identity, new ArrowAnswer(service.location(), answer).schema());
        };
    // An empty table is not cached: only file sizes tell it from a table made anew under its name.
    boolean distinct =
        Objects.requireNonNullElse(identity.summaryValue("total_files_size"), 0L) > 0;
    ServerVersion version =
        distinct ? service.cached(identity, ServerVersion.class, read) : read.get();
    return new ServerTable(service, version, System.nanoTime(), new AtomicBoolean(), null);
  }

  /** Creates a table, and returns its number of rows. */
  public static long create(
      TableService service, TableDefinition table, Operator rows, ExecutionContext context) {
    return ServerDefinitions.create(service, table, rows, false, () -> {}, context);
  }

  /** Opens the version, up to this one, that a number, the name of a tag or an instant means. */
  public Table asOf(Object point) {
    return new ServerHistory(this).open(point);
  }

  /** Opens another version of this table, or for null the latest. */
  ServerTable at(@Nullable Long number) {
    return open(service, number);
  }

  /** Returns this version as if it had only the rows of some ids. */
  ServerTable only(long[] rowIds) {
    return new ServerTable(
        service, version, opened, idsDiffer, LongStream.of(rowIds).sorted().distinct().toArray());
  }

  /** Returns the ids of the rows at some ascending addresses, which scans of this snapshot gave. */
  long[] rowIds(long[] addresses) {
    if (addresses.length == 0 || !idsDiffer.get()) {
      return addresses;
    }
    // Lance takes the addresses of a list for ids, but not those of a range.
    String range =
        "_rowaddr >= " + addresses[0] + " AND _rowaddr < " + (addresses[addresses.length - 1] + 1);
    LongStream.Builder ids = LongStream.builder();
    try (Operator rows =
        new ServerPages(
            this,
            List.of(StoredPath.ROW_ADDRESS, StoredPath.ROW_ID),
            range,
            0,
            ScanPlan.NO_LIMIT,
            service.cancellation())) {
      for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
        for (int row = 0; row < batch.size(); row++) {
          if (Arrays.binarySearch(addresses, batch.column(0).getLong(row)) >= 0) {
            ids.add(batch.column(1).getLong(row));
          }
        }
      }
    }
    return ids.build().toArray();
  }

  TableService service() {
    return service;
  }

  ServerFilters filters() {
    return new ServerFilters(this);
  }

  /** Returns the metadata of the schema. */
  Map<String, String> metadata() {
    return version.metadata();
  }

  /** Returns a value that is kept with the version, and holds nothing to close. */
  <T> T derived(Object key, Class<T> type, Supplier<T> factory) {
    return version.derived().get(key, type, factory);
  }

  /** Returns a request for this version's rows, with their ids. */
  QueryTableRequest request() {
    return request(service, version()).withRowId(true);
  }

  private static QueryTableRequest request(TableService service, long number) {
    return new QueryTableRequest()
        .id(service.id())
        .version(number)
        .prefilter(true)
        .vector(new QueryTableRequestVector().singleVector(null).multiVector(null));
  }

  /** Runs a search, and returns rows of an id and the REAL column that the search adds. */
  List<Batch> search(QueryTableRequest search, String score) {
    ArrowAnswer answer = query(search, List.of(score), service.cancellation());
    return answer.rows(
        List.of(StoredPath.ROW_ID, new StoredPath(List.of(score), DataType.REAL, null)));
  }

  /** Asks for some columns. */
  ArrowAnswer query(QueryTableRequest request, List<String> columns, Cancellation signal) {
    request.columns(new QueryTableRequestColumns().columnNames(columns).columnAliases(null));
    return new ArrowAnswer(
        service.location(),
        service.cancelledBy(signal).read("read", client -> client.queryTable(request)));
  }

  /** Tells whether another snapshot is of the same commit, and not merely of the same number. */
  boolean isSameVersion(ServerTable other) {
    return version.identity().equals(other.version.identity());
  }

  /** Fails if the table was dropped and made again since this version was opened. */
  void checkNotReplaced(Cancellation signal) {
    if (!ServerVersion.Identity.of(service.cancelledBy(signal), version())
        .equals(version.identity())) {
      throw SqlState.CONFLICT.error(
          "Table "
              + service.location()
              + " was dropped and made again while it was read; try again");
    }
  }

  Duration age() {
    return Duration.ofNanos(System.nanoTime() - opened);
  }

  void noteThatIdsDiffer() {
    idsDiffer.set(true);
  }

  long @Nullable [] shownIds() {
    return only;
  }

  @Override
  public StoredSchema schema() {
    return version.schema();
  }

  ServerIndexes serverIndexes() {
    return derived(ServerIndexes.class, ServerIndexes.class, () -> ServerIndexes.read(this));
  }

  /** Returns a number from Lance's summary of a manifest; null if the server sends none. */
  @Nullable Long summaryValue(String name) {
    return version.identity().summaryValue(name);
  }

  /** Counts the rows that pass a filter in Lance's dialect, or for null all. */
  long countWhere(@Nullable String filter) {
    Long known = filter == null && only == null ? summaryValue("total_rows") : null;
    if (known == null && only == null) {
      CountTableRowsRequest request =
          new CountTableRowsRequest().id(service.id()).version(version()).predicate(filter);
      known =
          service.ifOffered(
              "count",
              () -> service.read("count the rows of", client -> client.countTableRows(request)));
    }
    return known != null
        ? known
        : SourceNode.count(
            new ServerPages(this, List.of(), filter, 0, ScanPlan.NO_LIMIT, service.cancellation()));
  }

  @Override
  public TableLocation location() {
    return service.location();
  }

  @Override
  public long version() {
    return version.identity().number();
  }

  @Override
  public long rowCount() {
    return only == null
        ? derived(Long.class, Long.class, () -> countWhere(null))
        : countWhere(null);
  }

  @Override
  public List<TableIndex> indexes() {
    return serverIndexes().stored().stream().map(StoredIndex::describe).toList();
  }

  @Override
  public IndexAccess indexAccess() {
    return new ServerSearch(this);
  }

  @Override
  public PlanNode scan(ScanRequest request, PushdownMode pushdown) {
    return node(request, pushdown, false);
  }

  @Override
  public PlanNode count(@Nullable Expression filter, PushdownMode pushdown) {
    return node(ScanRequest.counting(filter), pushdown, true);
  }

  private PlanNode node(ScanRequest request, PushdownMode mode, boolean counts) {
    return new ScanNode(
        service.location(),
        request,
        counts,
        (context, describing) -> new ServerScan(this, request, mode, context, describing));
  }

  @Override
  public RowWriter writer() {
    return new ServerWriter(this);
  }

  @Override
  public Definitions definitions(ExecutionContext context) {
    return new ServerDefinitions(this, context);
  }

  @Override
  public History history(Cancellation signal) {
    return new ServerHistory(this);
  }

  @Override
  public TableOptions options(Cancellation signal) {
    return TableOptions.UNKNOWN;
  }

  @Override
  public String commitId() {
    return version.identity().text() + new ServerHistory(this).commitStamp();
  }

  @Override
  public void close() {}
}
