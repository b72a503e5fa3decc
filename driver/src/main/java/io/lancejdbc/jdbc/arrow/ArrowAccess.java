package io.lancejdbc.jdbc.arrow;

import io.lancejdbc.api.LanceArrow;
import io.lancejdbc.api.LanceScan;
import io.lancejdbc.api.LanceStream;
import io.lancejdbc.engine.arrow.ArrowInput;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.jdbc.common.SqlExceptions;
import io.lancejdbc.session.ParsedSql;
import io.lancejdbc.session.Session;
import io.lancejdbc.session.arrow.ArrowRows;
import io.lancejdbc.session.arrow.BulkInsert;
import io.lancejdbc.session.arrow.SplitScan;
import io.lancejdbc.session.execution.Argument;
import io.lancejdbc.storage.SharedAllocator;
import io.lancejdbc.storage.natives.ArrowStreamLibrary;
import java.io.IOException;
import java.lang.ref.Reference;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/** The Arrow side of one connection. */
public final class ArrowAccess implements LanceArrow {
  private final Connection connection;
  private final Session session;
  private final Binder binder;

  /** Turns a Java value into an argument. */
  public interface Binder {
    Argument bind(@Nullable Object value) throws SQLException, IOException;
  }

  public ArrowAccess(Connection connection, Session session, Binder binder) {
    this.connection = connection;
    this.session = session;
    this.binder = binder;
  }

  @Override
  public ArrowReader query(BufferAllocator allocator, String sql, @Nullable Object... parameters)
      throws SQLException {
    SqlExceptions.checkNotNull("allocator", allocator);
    return call(() -> new ResultReader(allocator, run(sql, parameters), connection));
  }

  @Override
  public LanceStream export(String sql, @Nullable Object... parameters) throws SQLException {
    return call(() -> export(run(sql, parameters)));
  }

  private LanceStream export(ArrowRows rows) {
    return ExportedStream.of(SharedAllocator.get(), rows, connection);
  }

  @Override
  public LanceScan split(String sql, @Nullable Object... parameters) throws SQLException {
    return call(
        () -> {
          ParsedSql statement = parse(sql);
          return new Scan(SplitScan.open(session, statement, bind(statement, parameters)));
        });
  }

  @Override
  public long insert(String table, ArrowReader rows) throws SQLException {
    SqlExceptions.checkNotNull("reader", rows);
    return call(
        () -> {
          List<Field> fields = rows.getVectorSchemaRoot().getSchema().getFields();
          return insert(
              table,
              new ArrowInput(
                  fields, rows, () -> rows.loadNextBatch() ? rows.getVectorSchemaRoot() : null));
        });
  }

  @Override
  public long insert(String table, long streamAddress) throws SQLException {
    return call(
        () -> {
          ArrowStreamLibrary.ensureLoaded();
          try (ImportedStream stream = new ImportedStream(SharedAllocator.get(), streamAddress)) {
            return insert(table, stream.open());
          }
        });
  }

  private long insert(String table, ArrowInput rows) throws SQLException {
    return BulkInsert.run(session, SqlExceptions.checkNotNull("table", table), rows);
  }

  private ArrowRows run(String sql, @Nullable Object[] parameters)
      throws SQLException, IOException {
    ParsedSql statement = parse(sql);
    return ArrowRows.query(session, statement, bind(statement, parameters));
  }

  private ParsedSql parse(String sql) throws SQLException {
    session.checkOpen();
    ParsedSql statement = session.parse(SqlExceptions.checkNotNull("SQL text", sql));
    if (!statement.returnsRows()) {
      throw SqlState.NOT_A_QUERY.error("The statement returns no rows; run it through a Statement");
    }
    return statement;
  }

  private List<Argument> bind(ParsedSql statement, @Nullable Object[] parameters)
      throws SQLException, IOException {
    if (SqlExceptions.checkNotNull("array of parameters", parameters).length
        != statement.parameterCount()) {
      throw SqlState.PARAMETER_NOT_SET.error(
          "The statement takes "
              + statement.parameterCount()
              + " parameters, not "
              + parameters.length);
    }
    List<Argument> arguments = new ArrayList<>();
    for (Object parameter : parameters) {
      arguments.add(binder.bind(parameter));
    }
    return arguments;
  }

  /** Keeps the connection reachable during the call, or the cleaner could close it. */
  private <T> T call(SqlExceptions.Work<T> work) throws SQLException {
    try {
      return SqlExceptions.call(work);
    } finally {
      Reference.reachabilityFence(connection);
    }
  }

  private final class Scan implements LanceScan {
    private final SplitScan split;

    Scan(SplitScan split) {
      this.split = split;
    }

    @Override
    public long version() {
      return split.version();
    }

    @Override
    public List<Integer> fragments() {
      return split.fragments();
    }

    @Override
    public Schema schema() {
      return split.schema();
    }

    @Override
    public LanceStream export(int fragment, int batchSize) throws SQLException {
      return call(() -> ArrowAccess.this.export(split.read(fragment, batchSize)));
    }

    @Override
    public void close() {
      split.close();
    }
  }
}
