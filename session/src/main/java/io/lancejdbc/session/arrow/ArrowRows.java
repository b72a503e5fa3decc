package io.lancejdbc.session.arrow;

import io.lancejdbc.command.Command;
import io.lancejdbc.engine.arrow.ArrowOutput;
import io.lancejdbc.plan.QueryPlan;
import io.lancejdbc.plan.ResultColumn;
import io.lancejdbc.plan.TableResolver;
import io.lancejdbc.session.CommandRunner;
import io.lancejdbc.session.ParsedSql;
import io.lancejdbc.session.Session;
import io.lancejdbc.session.StatementCall;
import io.lancejdbc.session.execution.Argument;
import io.lancejdbc.session.execution.Cursor;
import io.lancejdbc.session.execution.Execution;
import io.lancejdbc.storage.TableColumn;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;

/** The rows of a result as Arrow batches. One thread reads, and any thread may close. */
public final class ArrowRows implements AutoCloseable {
  private final Execution execution;
  private final Cursor cursor;
  private final Schema schema;
  private final int batchRows;
  private int size;
  private int position;

  ArrowRows(Execution execution, Cursor cursor, Schema schema, int batchRows) {
    this.execution = execution;
    this.cursor = cursor;
    this.schema = schema;
    this.batchRows = batchRows;
  }

  /** Runs a statement that gives rows, as far as its first batch. */
  public static ArrowRows query(Session session, ParsedSql statement, List<Argument> arguments) {
    Execution execution = session.begin(Duration.ZERO);
    session.chooseStack(execution, statement);
    return execution.start(
        () -> {
          StatementCall call = StatementCall.of(session, execution).with(statement, arguments, 0);
          Command.Result result = CommandRunner.run(call, statement.command());
          Cursor cursor = Objects.requireNonNull(statement.outcome(result, call, 0).cursor());
          if (result instanceof Command.Returned) {
            execution.own(cursor::close);
          }
          Schema schema =
              schemaOf(
                  cursor.columns(),
                  result instanceof Command.Stream stream
                      ? storedFields(stream.plan(), stream.tables())
                      : Map.of());
          cursor.hasNextBatch();
          return new ArrowRows(execution, cursor, schema, Integer.MAX_VALUE);
        });
  }

  static Schema schemaOf(List<ResultColumn> columns, Map<ResultColumn, Field> stored) {
    return new Schema(
        columns.stream()
            .map(
                column ->
                    ArrowOutput.field(
                        column.label(), column.type(), column.nullable(), stored.get(column)))
            .toList());
  }

  /** Returns how the result's columns are stored, for those that come straight from a table. */
  static Map<ResultColumn, Field> storedFields(QueryPlan plan, TableResolver resolver) {
    Map<ResultColumn, Field> fields = new HashMap<>();
    for (ResultColumn column : plan.columns()) {
      Set<Field> stored = new HashSet<>();
      for (QueryPlan.TableUse table : plan.tables()) {
        for (int i = 0; i < table.columns().size(); i++) {
          TableColumn candidate = table.columns().get(i);
          if (ResultColumn.Origin.of(table.schema(), table.name(), candidate)
                  .equals(column.origin())
              && candidate.type().equals(column.type())) {
            stored.add(resolver.relation(table.reference()).arrowFields().get(i));
          }
        }
      }
      // Two versions of a table may store one SQL type in two ways.
      if (stored.size() == 1) {
        fields.put(column, stored.iterator().next());
      }
    }
    return fields;
  }

  public Schema schema() {
    return schema;
  }

  /** Puts the next rows into a root of this schema; false at the end. A failure is final. */
  public boolean next(VectorSchemaRoot root) {
    return execution.work(
        () -> {
          if (position == size) {
            size = cursor.nextBatch();
            position = 0;
          }
          if (size == 0) {
            execution.release();
            return false;
          }
          position += ArrowOutput.fill(root, cursor.batch(), position, batchRows);
          return true;
        });
  }

  @Override
  public void close() {
    execution.close();
  }
}
