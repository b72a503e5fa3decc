package io.lancejdbc.storage.change;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.storage.ColumnMetadata;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.ScanRequest;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.filter.StoredSchema;
import io.lancejdbc.storage.table.Conflicts;
import io.lancejdbc.storage.table.RowChanges;
import io.lancejdbc.storage.table.Table;
import io.lancejdbc.storage.table.TableDefinition;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/** The temporary tables of one connection where Lance has no library. */
public final class InMemoryTables implements AutoCloseable {
  private final Map<String, InMemoryTable> latestByUri = new ConcurrentHashMap<>();

  /** Returns the latest version of a table; null if it is not among these. */
  public @Nullable Table open(TableLocation location) {
    InMemoryTable latest = latestByUri.get(location.uri());
    // The table may have another name by now.
    return latest == null
        ? null
        : new InMemoryTable(location, latest.schema(), latest.version(), latest.rows(), this);
  }

  /** Creates a table from a stream, which it closes, and returns the number of rows. */
  public long create(
      TableLocation location, TableDefinition table, Operator rows, ExecutionContext context) {
    Schema schema = table.schema();
    String comment = schema.getCustomMetadata().get(ColumnMetadata.COMMENT);
    return create(
        location, StoredSchema.of(schema.getFields(), table.primaryKey(), comment), rows, context);
  }

  /** Creates a table with the definition and the rows of another. */
  public void copy(Table table, TableLocation copy, ExecutionContext context) {
    List<Expression> all =
        IntStream.range(0, table.columns().size()).<Expression>mapToObj(table::column).toList();
    Operator rows = table.scan(ScanRequest.of(all, null), PushdownMode.AUTO).open(context);
    create(
        copy,
        StoredSchema.of(table.arrowFields(), table.primaryKey(), table.comment()),
        rows,
        context);
  }

  private long create(
      TableLocation location, StoredSchema schema, Operator rows, ExecutionContext context) {
    Overlay none = Overlay.empty(0, schema.columns(), context.settings());
    InMemoryTable empty = new InMemoryTable(location, schema, 0, none, this);
    latestByUri.put(location.uri(), empty);
    RowChanges.inserting(rows, context.cancellation()).commit(empty, context);
    return Objects.requireNonNull(open(location)).rowCount();
  }

  void replace(InMemoryTable read, InMemoryTable next) {
    String uri = read.location().uri();
    InMemoryTable latest = latestByUri.get(uri);
    if (latest == null
        || latest.version() != read.version()
        || !latestByUri.replace(uri, latest, next)) {
      throw Conflicts.conflict(read.location(), "changed it meanwhile");
    }
  }

  /** Releases a table, if it is among these. */
  public void drop(String uri) {
    InMemoryTable last = latestByUri.remove(uri);
    if (last != null) {
      last.rows().inserted().release();
    }
  }

  @Override
  public void close() {
    latestByUri.keySet().forEach(this::drop);
  }
}
