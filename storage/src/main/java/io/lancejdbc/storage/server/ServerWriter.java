package io.lancejdbc.storage.server;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.filter.LanceText;
import io.lancejdbc.storage.table.PreparedChange;
import io.lancejdbc.storage.table.RowDelta;
import io.lancejdbc.storage.table.RowWriter;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;
import org.lance.namespace.model.DeleteFromTableRequest;
import org.lance.namespace.model.DeleteFromTableResponse;
import org.lance.namespace.model.MergeInsertIntoTableRequest;
import org.lance.namespace.model.MergeInsertIntoTableResponse;
import org.lance.namespace.model.UpdateTableRequest;
import org.lance.namespace.model.UpdateTableResponse;

/**
 * The requests that change the rows of a served table. A server runs a DELETE or an UPDATE of
 * constants by itself, and so atomically; any other change is a {@link ServerCommit}.
 */
final class ServerWriter implements RowWriter {
  /** A merge's conditions are part of its URL, of which the SDK's server takes 64 KB. */
  private static final int MAX_URL_CHARACTERS = 60_000;

  private final ServerTable table;
  private final TableService service;

  ServerWriter(ServerTable table) {
    this.table = table;
    this.service = table.service();
  }

  @Override
  public PreparedChange prepare(RowDelta delta, ExecutionContext context) {
    return ServerCommit.prepare(table, delta, context);
  }

  @Override
  public void checkTransactional() {
    throw TableService.refusal(
        "write to table " + table.location() + " in a transaction",
        "a server commits each request by itself; turn auto-commit on");
  }

  @Override
  public void checkForeignKeys() {
    throw noForeignKeys(table.location());
  }

  static QueryException noForeignKeys(TableLocation table) {
    return TableService.refusal(
        "keep the foreign keys of table " + table,
        "a server commits each request by itself, whatever other tables hold by then");
  }

  @Override
  public boolean runsStatements() {
    return table.constraints().readable() && table.constraints().referrers().isEmpty();
  }

  @Override
  public @Nullable Long delete(Expression condition) {
    String filter = table.filters().whole(condition);
    if (filter == null) {
      return null;
    }
    long seen = table.countWhere(filter);
    if (seen == 0) {
      return seen;
    }
    Deletion done = deleteWhere(filter);
    if (done.rows() != null) {
      return done.rows();
    }
    // The answer has no count. The deleted rows are those that matched in the version before it.
    Long version = done.version();
    return version == null || version <= table.version() + 1
        ? seen
        : afterwards(() -> table.at(version - 1).countWhere(filter));
  }

  /** What a server tells of a deletion. */
  record Deletion(@Nullable Long version, @Nullable Long rows) {}

  /** A server without a delete operation can still merge no rows, and drop those left unmatched. */
  Deletion deleteWhere(String filter) {
    DeleteFromTableRequest request =
        new DeleteFromTableRequest().id(service.id()).predicate(filter);
    DeleteFromTableResponse deleted =
        service.ifOffered(
            "delete",
            () -> service.commit("delete from", client -> client.deleteFromTable(request)));
    if (deleted != null) {
      return new Deletion(deleted.getVersion(), null);
    }
    int key =
        keyCandidates().stream()
            .findFirst()
            .orElseThrow(
                () ->
                    TableService.refusal(
                        "delete from table " + table.location(),
                        "the server lacks that operation"));
    MergeInsertIntoTableResponse merged =
        merge(
            mergeOn(key)
                .whenNotMatchedBySourceDelete(true)
                .whenNotMatchedBySourceDeleteFilt(filter),
            RequestRows.encode(
                service, new Schema(List.of(table.arrowFields().get(key))), List.of()));
    return new Deletion(merged.getVersion(), merged.getNumDeletedRows());
  }

  /** Only constants are sent, since Lance's arithmetic wraps. */
  @Override
  public @Nullable Long update(Expression condition, Map<Integer, Constant> values) {
    String filter = table.filters().whole(condition);
    List<List<String>> updates = new ArrayList<>();
    for (Map.Entry<Integer, Constant> value : values.entrySet()) {
      TableColumn column = table.columns().get(value.getKey());
      String literal = table.filters().literal(value.getKey(), value.getValue());
      // Lance compares a binary literal with values of a fixed size, but does not store it as one.
      if (literal == null
          || table.arrowFields().get(value.getKey()).getType() instanceof ArrowType.FixedSizeBinary
          || table.primaryKey().contains(column.name())
          || table.constraints().bind(column.name())
          || (value.getValue().value() == null && !column.nullable())) {
        return null;
      }
      updates.add(List.of(column.name(), literal));
    }
    if (filter == null || updates.isEmpty()) {
      return null;
    }
    if (table.countWhere(filter) == 0) {
      return 0L;
    }
    UpdateTableRequest request =
        new UpdateTableRequest().id(service.id()).predicate(filter).updates(updates);
    UpdateTableResponse updated =
        service.ifOffered(
            "update", () -> service.commit("update", client -> client.updateTable(request)));
    return updated == null
        ? null
        : afterwards(
            () -> Objects.requireNonNull(updated.getUpdatedRows(), "the answer holds no count"));
  }

  /** Returns the columns by which a merge can match rows, those of the primary key first. */
  List<Integer> keyCandidates() {
    return IntStream.range(0, table.columns().size())
        .boxed()
        .filter(column -> isKey(table.columns().get(column), table.arrowFields().get(column)))
        .sorted(
            Comparator.comparing(
                column -> !table.primaryKey().contains(table.columns().get(column).name())))
        .toList();
  }

  private static boolean isKey(TableColumn column, Field field) {
    return field.getDictionary() == null
        && LanceText.isNameable(column.name())
        && column.type().storage() != TypeKind.Storage.OBJECT
        && column.type().kind() != TypeKind.JSON
        && column.type().kind() != TypeKind.NULL;
  }

  /** Returns a merge that does nothing. The SDK's server inserts unless it is told not to. */
  MergeInsertIntoTableRequest mergeOn(int column) {
    String name = table.columns().get(column).name();
    return new MergeInsertIntoTableRequest()
        .id(service.id())
        .on(name.matches("\\w+") ? name : LanceText.path(List.of(name)))
        .whenMatchedUpdateAll(false)
        .whenNotMatchedInsertAll(false)
        .whenNotMatchedBySourceDelete(false)
        .useIndex(
            table.indexes().stream()
                .anyMatch(
                    index ->
                        index.method().equals("BTREE") && index.columns().equals(List.of(name))));
  }

  static boolean fitsUrl(@Nullable String filter) {
    return filter == null
        || URLEncoder.encode(filter, StandardCharsets.UTF_8).replace("+", "%20").length()
            <= MAX_URL_CHARACTERS;
  }

  MergeInsertIntoTableResponse merge(MergeInsertIntoTableRequest request, byte[] rows) {
    if (!fitsUrl(request.getWhenNotMatchedBySourceDeleteFilt())) {
      throw TableService.refusal(
          "delete from table " + table.location(),
          "the condition is too long for one request; delete fewer rows at a time");
    }
    try {
      return service.commit("change", client -> client.mergeInsertIntoTable(request, rows));
    } catch (QueryException e) {
      // With stable row ids, Lance 7 meets an updated row in the index and among the unindexed
      // rows, and stops before it commits.
      if (Boolean.TRUE.equals(request.getUseIndex())
          && String.valueOf(e.getMessage()).contains("Ambiguous merge inserts")) {
        return merge(request.useIndex(false), rows);
      }
      throw e;
    }
  }

  /** Does work after a change. Its failure is 40003, so that nobody repeats the change. */
  <T> T afterwards(Supplier<T> work) {
    try {
      return work.get();
    } catch (RuntimeException e) {
      throw unknownOutcome("its effect cannot be checked: " + e.getMessage());
    }
  }

  QueryException unknownOutcome(String reason) {
    return SqlState.COMMIT_OUTCOME_UNKNOWN
        .error("The server accepted a change to table " + table.location() + ", but " + reason)
        .about(table.location().toString())
        .withRemedy("look before you repeat it");
  }
}
