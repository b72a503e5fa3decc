package io.lancejdbc.plan;

import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.parser.SqlStatement;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.plan.algebra.Algebra;
import io.lancejdbc.plan.algebra.Step;
import io.lancejdbc.plan.validate.Field;
import io.lancejdbc.plan.validate.StatementContext;
import io.lancejdbc.plan.validate.ValidatedQuery;
import io.lancejdbc.plan.validate.View;
import io.lancejdbc.storage.Constraints;
import io.lancejdbc.storage.Relation;
import io.lancejdbc.storage.TableLocation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** Validates, optimizes and translates a query. */
public final class QueryPlanner {
  private QueryPlanner() {}

  public static QueryPlan plan(
      SqlStatement.Query query, TableResolver tables, List<@Nullable DataType> boundTypes) {
    return plan(query, tables, boundTypes, 0);
  }

  /**
   * Plans a query.
   *
   * @param boundTypes the type of each parameter's value, or null where that is not known
   * @param maxRows how many rows the caller reads at most; 0 for all
   */
  public static QueryPlan plan(
      SqlStatement.Query query,
      TableResolver tables,
      List<@Nullable DataType> boundTypes,
      long maxRows) {
    return Objects.requireNonNull(
        plan(
            query,
            tables,
            boundTypes,
            false,
            statement -> {
              ValidatedQuery relation = statement.validate(query.node());
              return maxRows > 0
                  ? new ValidatedQuery(limited(relation.node(), maxRows), relation.fields())
                  : relation;
            }));
  }

  /**
   * Plans all the statements of a prepared batch as one query over {@link BatchParameters}, in
   * which each sees the table as it was before the batch. The rows are those of a change, followed
   * by the BIGINT ordinal of their statement. The result equals that of running the statements in
   * turn, unless two rows have the same address. An INSERT with ON CONFLICT may instead fail with
   * state 21000.
   *
   * @param boundTypes the one type of each parameter in all rows, or null if it is always NULL
   * @return null if the statements must run one by one
   */
  public static @Nullable QueryPlan planBatch(
      SqlStatement.Change change, TableResolver tables, List<@Nullable DataType> boundTypes) {
    SqlStatement.Query query = change.query();
    return plan(
        query, tables, boundTypes, false, statement -> statement.validateBatch(query.node()));
  }

  /**
   * Plans a query whose operators, once they have run, add their rows, time and memory to EXPLAIN.
   */
  public static QueryPlan planMeasured(
      SqlStatement.Query query, TableResolver tables, List<DataType> parameterTypes) {
    List<@Nullable DataType> types = new ArrayList<>(parameterTypes);
    return Objects.requireNonNull(
        plan(query, tables, types, true, statement -> statement.validate(query.node())));
  }

  private static @Nullable QueryPlan plan(
      SqlStatement.Query query,
      TableResolver tables,
      List<@Nullable DataType> boundTypes,
      boolean measuring,
      Function<StatementContext, @Nullable ValidatedQuery> validation) {
    Map<TableReference, QueryPlan.TableUse> uses = new LinkedHashMap<>();
    List<@Nullable DataType> types = new ArrayList<>(boundTypes);
    while (types.size() < query.parameterCount()) {
      types.add(null);
    }
    StatementContext statement =
        new StatementContext(name -> use(tables, name, uses), types, tables.cancellation());
    ValidatedQuery relation = validation.apply(statement);
    return relation == null
        ? null
        : new QueryPlan(
            Translator.statement(relation.node(), tables, measuring),
            relation.fields().stream().map(QueryPlanner::column).toList(),
            statement.parameterTypes(),
            List.copyOf(uses.values()));
  }

  private static Relation use(
      TableResolver tables, TableReference name, Map<TableReference, QueryPlan.TableUse> uses) {
    Relation table = tables.relation(name);
    TableLocation location = table.location();
    uses.put(
        name,
        new QueryPlan.TableUse(
            name,
            location.schema(),
            location.name(),
            table.columns(),
            Constraints.listOf(table),
            table instanceof View view ? view : null));
    return table;
  }

  private static RelNode limited(RelNode node, long maxRows) {
    Step limit = new Step.Order(List.of(), null, new Constant(maxRows, DataType.BIGINT));
    return Algebra.appending(limit, List.of(node), List.of());
  }

  private static ResultColumn column(Field field) {
    Field.Source source = field.source();
    ResultColumn.Origin origin =
        source == null
            ? null
            : ResultColumn.Origin.of(
                source.table().schema(), source.table().name(), source.column());
    return new ResultColumn(field.name(), field.value().type(), field.nullable(), origin);
  }
}
