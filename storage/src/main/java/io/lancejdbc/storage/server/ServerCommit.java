package io.lancejdbc.storage.server;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.storage.ColumnMetadata;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.ScanRequest;
import io.lancejdbc.storage.TableSnapshot;
import io.lancejdbc.storage.rows.AddressSet;
import io.lancejdbc.storage.rows.NewKeys;
import io.lancejdbc.storage.search.FoundRows;
import io.lancejdbc.storage.table.Conflicts;
import io.lancejdbc.storage.table.NewFields;
import io.lancejdbc.storage.table.PreparedChange;
import io.lancejdbc.storage.table.RowDelta;
import io.lancejdbc.storage.table.TableLocks;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;
import org.lance.namespace.model.InsertIntoTableRequest;
import org.lance.namespace.model.MergeInsertIntoTableRequest;
import org.lance.namespace.model.MergeInsertIntoTableResponse;

/**
 * Sends the changes that the engine has worked out to a server, as one insert, delete or merge.
 *
 * <p>A server finds rows by their values, so each condition is first tried on the version that was
 * read. No request can insist on that version. Concurrent commits are therefore looked for before
 * and after it, and a {@link RowGuard} fails it if it meets a row that they changed.
 */
final class ServerCommit {
  private static final int MAX_NAMED_ROWS = 200_000;

  private final ServerTable table;
  private final ServerWriter writer;
  private final ExecutionContext context;
  private final RowDelta delta;
  private final List<Batch> inserted;
  private final long insertedCount;
  private final long[] deletedIds;

  private ServerCommit(
      ServerTable table, List<Batch> inserted, RowDelta delta, ExecutionContext context) {
    this.table = table;
    this.writer = new ServerWriter(table);
    this.context = context;
    this.delta = delta;
    this.inserted = inserted;
    this.insertedCount = inserted.stream().mapToLong(Batch::size).sum();
    this.deletedIds = table.rowIds(delta.deleted().toArray());
  }

  /** Encodes and checks a change, and works out its request, which publishing sends. */
  static PreparedChange prepare(ServerTable table, RowDelta delta, ExecutionContext context) {
    List<Batch> inserted = RequestRows.collect(table.service(), delta.inserted());
    byte[] body =
        RequestRows.encode(
            table.service(),
            new Schema(table.arrowFields().stream().map(ServerCommit::withoutKeyMark).toList()),
            inserted);
    delta.check().run();
    long deleted = delta.deleted().size();
    if (deleted > MAX_NAMED_ROWS) {
      throw TableService.refusal(
          "change table " + table.location(),
          "one request cannot name so many rows; change fewer at a time");
    }
    if (deleted == 0 && inserted.isEmpty()) {
      return () -> {};
    }
    ServerCommit commit = new ServerCommit(table, inserted, delta, context);
    Runnable request =
        deleted == 0
            ? commit.insertion(body)
            : inserted.isEmpty() ? commit.deletion() : commit.replacement(body);
    return () ->
        TableLocks.alone(
            table.location(),
            context.cancellation(),
            () -> {
              request.run();
              return true;
            });
  }

  /** Lance's merge may make the fields of its input nullable, and then refuses those of a key. */
  private static Field withoutKeyMark(Field field) {
    Map<String, String> metadata = new HashMap<>(field.getMetadata());
    metadata.keySet().removeIf(key -> key.startsWith(ColumnMetadata.PRIMARY_KEY));
    return NewFields.withMetadata(field, metadata);
  }

  private Runnable insertion(byte[] body) {
    List<Integer> keys = writer.keyCandidates();
    // A merge skips a key that another writer adds meanwhile, but it reorders several rows.
    boolean merges =
        insertedCount == 1
            && delta.keys() != null
            && !keys.isEmpty()
            && mergesSafely()
            && table.primaryKey().equals(List.of(table.columns().get(keys.get(0)).name()))
            && !table.columns().get(keys.get(0)).type().isFloating();
    TableService service = table.service();
    return () -> {
      ServerTable before = checkConcurrentCommits();
      MergeInsertIntoTableResponse merged =
          !merges
              ? null
              : service.ifOffered(
                  "merge",
                  () ->
                      writer.merge(
                          writer.mergeOn(keys.get(0)).whenNotMatchedInsertAll(true), body));
      if (merged != null) {
        checkCounts(merged, 0, insertedCount, 0);
        checkAfterwards(before, merged.getVersion(), false);
        return;
      }
      service
          .cancelledBy(context.cancellation())
          .commit(
              "insert into",
              client ->
                  client.insertIntoTable(
                      new InsertIntoTableRequest().id(service.id()).mode("append"), body));
      checkAfterwards(before, null, false);
    };
  }

  private Runnable deletion() {
    String filter = conditionOfDeleted();
    return guarded(
        guard -> guard.ofDeletion(filter),
        guard -> {
          ServerWriter.Deletion done =
              writer.deleteWhere(guard == null ? filter : guard.ofDeletion(filter));
          if (done.rows() != null && done.rows() != deletedIds.length) {
            throw done.rows() == 0 ? conflict() : overlap();
          }
          return done.version();
        });
  }

  private Runnable replacement(byte[] body) {
    if (!mergesSafely()) {
      throw TableService.refusal(
          "update table " + table.location(), "the server cannot merge rows that hold a BLOB");
    }
    for (int key : writer.keyCandidates()) {
      long matched = matchesBy(key);
      if (matched < 0) {
        continue;
      }
      long dropped = deletedIds.length - matched;
      String filter = dropped > 0 ? conditionOfDeleted() : null;
      return guarded(
          guard -> guard.ofMatches(key) + (filter == null ? "" : guard.ofDeletion(filter)),
          guard -> {
            MergeInsertIntoTableRequest request =
                writer
                    .mergeOn(key)
                    .whenMatchedUpdateAll(true)
                    .whenNotMatchedInsertAll(insertedCount > matched)
                    .whenNotMatchedBySourceDelete(filter != null)
                    .whenNotMatchedBySourceDeleteFilt(filter);
            if (guard != null) {
              request
                  .whenMatchedUpdateAllFilt(guard.ofMatches(key))
                  .whenNotMatchedBySourceDeleteFilt(
                      filter == null ? null : guard.ofDeletion(filter))
                  .useIndex(guard.isComplete() && Boolean.TRUE.equals(request.getUseIndex()));
            }
            MergeInsertIntoTableResponse merged = writer.merge(request, body);
            checkCounts(merged, matched, insertedCount - matched, dropped);
            return merged.getVersion();
          });
    }
    throw noExactCondition();
  }

  private boolean mergesSafely() {
    return table.columns().stream().noneMatch(column -> column.type().kind() == TypeKind.BLOB);
  }

  /**
   * Returns the work of a request that removes rows, with the best guard that fits it.
   *
   * @param conditions gives all that a guard puts into the request's URL
   * @param request returns the new version, if the server tells it
   */
  private Runnable guarded(
      Function<RowGuard, String> conditions, Function<@Nullable RowGuard, @Nullable Long> request) {
    RowGuard best =
        RowGuard.of(table, delta.deleted().toArray(), writer.keyCandidates(), this::readDeleted);
    RowGuard guard = ServerWriter.fitsUrl(conditions.apply(best)) ? best : best.withoutValues();
    return () -> {
      ServerTable before = checkConcurrentCommits();
      Long version;
      boolean doubtful = !guard.isComplete();
      try {
        version = request.apply(guard);
      } catch (QueryException e) {
        if (e.state() != SqlState.INVALID_ARGUMENT) {
          throw e;
        }
        // This server cannot parse the guard.
        before = checkConcurrentCommits();
        version = request.apply(null);
        doubtful = true;
      }
      checkAfterwards(before, version, doubtful);
    };
  }

  /**
   * Returns how many stored rows a merge by a column would replace; -1 unless they are all among
   * the deleted ones, and each meets one new row.
   */
  private long matchesBy(int key) {
    ColumnRef column = table.column(key);
    Map<Constant, Integer> values = tally(inserted, key, column.type());
    if (column.type().isFloating() || values.containsKey(new Constant(null, column.type()))) {
      return -1;
    }
    Set<Long> deleted = LongStream.of(deletedIds).boxed().collect(Collectors.toSet());
    Expression id = new ColumnRef(table.columns().size(), DataType.BIGINT);
    ScanRequest request =
        new ScanRequest(
            List.of(column, id),
            among(column, values.keySet()),
            List.of(),
            null,
            new Constant(deletedIds.length + 1L, DataType.BIGINT));
    List<Batch> stored = read(table, request);
    Map<Constant, Integer> met = tally(stored, 0, column.type());
    boolean fits =
        deleted.containsAll(
                tally(stored, 1, DataType.BIGINT).keySet().stream().map(Constant::value).toList())
            && met.entrySet().stream()
                .allMatch(
                    match -> match.getValue() == 1 && values.getOrDefault(match.getKey(), 0) == 1);
    return fits ? met.size() : -1;
  }

  /** Returns a condition that only the deleted rows meet, on as few columns as possible. */
  private String conditionOfDeleted() {
    List<Integer> keys = writer.keyCandidates();
    List<Batch> rows = readDeleted(keys);
    List<Expression> terms = new ArrayList<>();
    for (int i = 0; i < keys.size(); i++) {
      ColumnRef column = table.column(keys.get(i));
      Expression term = among(column, tally(rows, i, column.type()).keySet());
      String filter = table.filters().whole(term);
      if (filter != null && matchesOnlyDeleted(filter)) {
        return filter;
      }
      if (filter != null) {
        terms.add(term);
      }
    }
    String filter = terms.size() < 2 ? null : table.filters().whole(Functions.call("and", terms));
    if (filter == null || !matchesOnlyDeleted(filter)) {
      throw noExactCondition();
    }
    return filter;
  }

  /** Every deleted row meets the filter, so it is exact if the counts are equal. */
  private boolean matchesOnlyDeleted(String filter) {
    return table.countWhere(filter) == deletedIds.length;
  }

  /** Fails with a conflict, after which nothing is changed, or returns the latest version. */
  private ServerTable checkConcurrentCommits() {
    boolean blind = deletedIds.length == 0 && delta.keys() == null && !delta.foundAbsent();
    ServerTable latest = table.at(null);
    if (latest.isSameVersion(table)) {
      return table;
    }
    if (!latest.arrowFields().equals(table.arrowFields())
        || latest.constraints().demandMoreThan(table.constraints(), deletedIds.length > 0)
        || (!blind && (deletedIds.length > 0 || delta.foundAbsent() || hasNewKey(latest)))) {
      throw conflict();
    }
    return latest;
  }

  /** Fails if a commit just before this one changed the same rows or added the same keys. */
  private void checkAfterwards(ServerTable before, @Nullable Long answered, boolean rowsInDoubt) {
    if (!rowsInDoubt && delta.keys() == null) {
      return;
    }
    boolean overlaps =
        writer.afterwards(
            () -> {
              long version = answered != null ? answered : table.at(null).version();
              if (version <= before.version() + 1) {
                return false;
              }
              return (rowsInDoubt
                      && BoxedValues.compare(
                              stateOfDeleted(table.at(version - 1)), stateOfDeleted(table))
                          != 0)
                  || repeatsNewKey(table.at(version));
            });
    if (overlaps) {
      throw overlap();
    }
  }

  /** Returns addresses and values. A changed row may keep its id, and its address too. */
  private List<List<@Nullable Object>> stateOfDeleted(ServerTable version) {
    List<Expression> outputs = new ArrayList<>(List.of(table.rowAddress()));
    IntStream.range(0, table.columns().size())
        .mapToObj(table::column)
        .filter(column -> column.type().kind() != TypeKind.BLOB)
        .forEach(outputs::add);
    return read(version.only(deletedIds), ScanRequest.of(outputs, null)).stream()
        .flatMap(batch -> IntStream.range(0, batch.size()).mapToObj(batch::row))
        .toList();
  }

  private boolean hasNewKey(ServerTable version) {
    Supplier<NewKeys> keys = delta.keys();
    return keys != null && keys.get().findIn(version, new AddressSet()) != null;
  }

  private boolean repeatsNewKey(ServerTable version) {
    Supplier<NewKeys> keys = delta.keys();
    return keys != null && keys.get().areRepeatedIn(version);
  }

  private void checkCounts(
      MergeInsertIntoTableResponse merged, long updated, long inserted, long deleted) {
    List<Long> reported =
        Stream.of(
                merged.getNumUpdatedRows(), merged.getNumInsertedRows(), merged.getNumDeletedRows())
            .map(count -> Objects.requireNonNullElse(count, 0L))
            .toList();
    boolean silent = merged.getNumUpdatedRows() == null && merged.getNumInsertedRows() == null;
    if (!silent && !reported.equals(List.of(updated, inserted, deleted))) {
      throw reported.equals(List.of(0L, 0L, 0L)) ? conflict() : overlap();
    }
  }

  private List<Batch> readDeleted(List<Integer> columns) {
    return read(table.only(deletedIds), ScanRequest.of(table.columnsAt(columns), null));
  }

  private List<Batch> read(TableSnapshot source, ScanRequest request) {
    return FoundRows.of(source.scan(request, PushdownMode.ALWAYS), context).batches();
  }

  private static Map<Constant, Integer> tally(List<Batch> rows, int column, DataType type) {
    Map<Constant, Integer> counts = new LinkedHashMap<>();
    for (Batch batch : rows) {
      for (int row = 0; row < batch.size(); row++) {
        counts.merge(new Constant(batch.column(column).get(row), type), 1, Integer::sum);
      }
    }
    return counts;
  }

  private static Expression among(ColumnRef column, Set<Constant> values) {
    List<Expression> operands = new ArrayList<>(List.of(column));
    values.stream().filter(value -> value.value() != null).forEach(operands::add);
    Expression isNull = Functions.call("is_null", column);
    if (operands.size() == 1) {
      return isNull;
    }
    Expression listed = Functions.call("in", operands);
    return operands.size() > values.size() ? listed : Functions.call("or", listed, isNull);
  }

  private QueryException conflict() {
    return Conflicts.conflict(table.location(), "changed it meanwhile");
  }

  private QueryException overlap() {
    return writer.unknownOutcome("another writer changed the same rows or keys at that moment");
  }

  private QueryException noExactCondition() {
    return TableService.refusal(
        "change table " + table.location(),
        "the server finds rows by their values, and no condition that it takes tells these from the"
            + " rest; give the table a column of unique values, or change fewer rows at a time");
  }
}
