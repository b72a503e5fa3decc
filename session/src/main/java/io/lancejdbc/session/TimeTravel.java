package io.lancejdbc.session;

import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.ExecutionSettings;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.expr.Parameter;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.storage.TableSnapshot;
import io.lancejdbc.storage.catalog.TableOpener;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The earlier versions that one statement reads, each found once. */
final class TimeTravel implements AutoCloseable {
  private final TableOpener datasets;
  private final ExecutionContext context;
  private final Map<Point, TableSnapshot> opened = new HashMap<>();

  private record Point(TableSnapshot table, Object value) {}

  TimeTravel(TableOpener datasets, ExecutionSettings settings, Cancellation cancellation) {
    this.datasets = datasets;
    this.context = new ExecutionContext(settings, List.of(), cancellation, Map.of());
  }

  /**
   * Returns a version of a table, which this object owns.
   *
   * @param describing whether a NULL may be a parameter that has no value yet, for which the
   *     current version stands in
   */
  synchronized TableSnapshot resolve(
      TableSnapshot current, Expression point, List<Argument> arguments, boolean describing) {
    Object value =
        Evaluators.value(Expressions.mapLeaves(point, leaf -> bind(leaf, arguments)), context);
    if (value != null) {
      return open(current, value);
    }
    if (describing) {
      return current;
    }
    throw SqlState.NULL_NOT_ALLOWED.error("AS OF of table " + current.location() + " is NULL");
  }

  /** Returns the version of a table at a number, name or time. This object owns it. */
  synchronized TableSnapshot open(TableSnapshot current, Object point) {
    return opened.computeIfAbsent(
        new Point(current, point),
        unused -> datasets.openAsOf(current.location(), point, context.cancellation()));
  }

  private Expression bind(Expression leaf, List<Argument> arguments) {
    if (!(leaf instanceof Parameter parameter)) {
      return leaf;
    }
    DataType type = parameter.type();
    Argument argument =
        parameter.index() < arguments.size()
            ? arguments.get(parameter.index()).readAs(type)
            : Argument.NULL;
    return new Constant(
        argument.value() == null
            ? null
            : Casts.castValue(argument.value(), argument.type(), type, context.settings().zone()),
        type);
  }

  @Override
  public synchronized void close() {
    opened.values().forEach(TableSnapshot::close);
    context.close();
  }
}
