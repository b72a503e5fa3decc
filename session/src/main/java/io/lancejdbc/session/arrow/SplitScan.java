package io.lancejdbc.session.arrow;

import io.lancejdbc.engine.arrow.ArrowOutput;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.ExecutionSettings;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.plan.QueryPlan;
import io.lancejdbc.plan.ResultColumn;
import io.lancejdbc.plan.RowWisePlans;
import io.lancejdbc.plan.TableResolver;
import io.lancejdbc.session.OneTable;
import io.lancejdbc.session.ParsedSql;
import io.lancejdbc.session.Session;
import io.lancejdbc.session.StatementCall;
import io.lancejdbc.session.StatementScope;
import io.lancejdbc.session.execution.Argument;
import io.lancejdbc.session.execution.Cursor;
import io.lancejdbc.session.execution.Execution;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.table.Splits;
import io.lancejdbc.storage.table.Table;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/** A query of one version of one table, which can run on each of its fragments alone. */
public final class SplitScan implements AutoCloseable {
  private final Session session;
  private final Execution pin;
  private final ParsedSql statement;
  private final QueryPlan plan;
  private final Splits splits;
  private final long version;
  private final PushdownMode pushdown;
  private final ExecutionSettings settings;
  private final List<@Nullable Object> parameters = new ArrayList<>();
  private final List<Integer> fragments;
  private final Schema schema;

  private SplitScan(Session session, Execution pin, ParsedSql statement, List<Argument> arguments) {
    if (!statement.isQuery()) {
      throw refusal("it is no query");
    }
    StatementScope scope =
        new StatementScope(StatementCall.of(session, pin).with(statement, arguments, 0));
    this.session = session;
    this.pin = pin;
    this.statement = statement;
    this.plan = scope.plan(statement.query());
    checkShape(plan);
    Table snapshot = scope.tables().resolve(plan.tables().get(0).reference());
    this.splits = snapshot.splits();
    this.version = snapshot.version();
    ExecutionContext bound = scope.bind(plan);
    scope.tables().noteWholeRead(snapshot, bound);
    IntStream.range(0, arguments.size()).forEach(i -> parameters.add(bound.parameter(i)));

    this.pushdown = scope.tables().pushdown();
    this.settings = bound.settings();
    this.fragments = splits.fragmentIds();
    this.schema = ArrowRows.schemaOf(plan.columns(), ArrowRows.storedFields(plan, scope.tables()));
  }

  public static SplitScan open(Session session, ParsedSql statement, List<Argument> arguments) {
    Execution pin = session.begin(Duration.ZERO);
    session.chooseStack(pin, statement);
    return pin.work(() -> new SplitScan(session, pin, statement, arguments));
  }

  private static void checkShape(QueryPlan plan) {
    String obstacle = RowWisePlans.obstacle(plan);
    if (obstacle != null) {
      throw refusal(obstacle);
    }
    for (ResultColumn column : plan.columns()) {
      if (ArrowOutput.isOpaque(column.type())) {
        throw refusal("column " + SqlText.name(column.label()) + " has type " + column.type());
      }
    }
  }

  private static QueryException refusal(String reason) {
    return SqlState.NOT_SUPPORTED.error(
        "The statement cannot be split by fragment, because " + reason + "; export it as a whole");
  }

  public long version() {
    return version;
  }

  public List<Integer> fragments() {
    return fragments;
  }

  public Schema schema() {
    return schema;
  }

  /** Starts the query on one fragment. Its rows outlive this object. */
  public ArrowRows read(int fragment, int batchRows) {
    if (batchRows < 1) {
      throw SqlState.INVALID_ARGUMENT.error("The batch size must be positive, but is " + batchRows);
    }
    Execution execution = session.begin(Duration.ZERO);
    session.chooseStack(execution, statement);
    return execution.work(
        () -> {
          if (pin.isClosed()) {
            throw SqlState.OBJECT_CLOSED.error("The scan is closed");
          }
          Table part = pin.read(() -> splits.openFragment(fragment, execution.cancellation()));
          execution.own(part::close);
          ExecutionContext context =
              new ExecutionContext(
                  settings,
                  parameters,
                  execution.cancellation(),
                  Map.of(TableResolver.class, new OneTable(part, pushdown)));
          execution.own(context::close);
          Cursor cursor =
              new Cursor(execution, plan.root().open(context), plan.columns(), settings.zone());
          return new ArrowRows(execution, cursor, schema, batchRows);
        });
  }

  @Override
  public void close() {
    pin.close();
  }
}
