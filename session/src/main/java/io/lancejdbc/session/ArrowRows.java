package io.lancejdbc.session;

import io.lancejdbc.engine.arrow.ArrowOutput;
import io.lancejdbc.plan.QueryPlan;
import io.lancejdbc.plan.ResultColumn;
import io.lancejdbc.plan.TableResolver;
import io.lancejdbc.storage.TableColumn;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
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
    return execution.work(
        () -> {
          StatementRun run = new StatementRun(session, execution);
          Cursor cursor = (Cursor) run.execute(statement, arguments, 0);
          List<QueryPlan.TableUse> tables =
              statement.command() == null ? run.plan(statement.query()).tables() : List.of();
          Schema schema = schemaOf(cursor.columns(), tables, run);
          cursor.hasNextBatch();
          return new ArrowRows(execution, cursor, schema, Integer.MAX_VALUE);
        });
  }

  static Schema schemaOf(
      List<ResultColumn> columns, List<QueryPlan.TableUse> tables, TableResolver resolver) {
    List<Field> fields = new ArrayList<>();
    for (ResultColumn column : columns) {
      Set<Field> stored = new HashSet<>();
      for (QueryPlan.TableUse table : tables) {
        for (int i = 0; i < table.columns().size(); i++) {
          TableColumn candidate = table.columns().get(i);
          if (new ResultColumn.Origin(table.schema(), table.name(), candidate.name())
                  .equals(column.origin())
              && candidate.type().equals(column.type())) {
            stored.add(resolver.resolve(table.reference()).arrowFields().get(i));
          }
        }
      }
      // Two versions of a table may store one SQL type in two ways.
      Field only = stored.size() == 1 ? stored.iterator().next() : null;
      fields.add(ArrowOutput.field(column.label(), column.type(), column.nullable(), only));
    }
    return new Schema(fields);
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
