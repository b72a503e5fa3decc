package io.lancejdbc.plan.validate;

import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Parameter;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.Names;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.parser.Positions;
import io.lancejdbc.plan.algebra.Algebra;
import io.lancejdbc.plan.algebra.CommonTable;
import io.lancejdbc.plan.algebra.Step;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSetOperator;
import org.apache.calcite.sql.SqlWithItem;
import org.jspecify.annotations.Nullable;

/** One query of a WITH clause, linked to those that were in scope before it. */
final class WithQuery {
  private final String name;
  private final @Nullable WithQuery earlier;
  private @Nullable Supplier<ValidatedQuery> reader;
  private boolean read;

  private WithQuery(String name, @Nullable WithQuery earlier) {
    this.name = name;
    this.earlier = earlier;
  }

  /** Returns the environment in which the body of a WITH is validated. */
  static Environment define(SqlNodeList queries, Environment outside) {
    Environment environment = outside;
    Set<String> names = new HashSet<>();
    for (SqlNode node : queries) {
      SqlWithItem item = (SqlWithItem) node;
      WithQuery query = new WithQuery(item.name.getSimple(), environment.commonTables());
      try {
        if (!names.add(query.name)) {
          throw SqlState.DUPLICATE_ALIAS.error(query + " is defined twice");
        }
        outside.statement().withQueries.add(1);
        query.validate(item, environment);
      } catch (QueryException e) {
        throw Positions.locate(e, item);
      }
      environment = environment.with(query);
    }
    return environment;
  }

  /** Returns the innermost WITH query of a name, or null. */
  static @Nullable WithQuery find(Environment environment, String name) {
    List<WithQuery> queries = new ArrayList<>();
    for (WithQuery each = environment.commonTables(); each != null; each = each.earlier) {
      queries.add(each);
    }
    List<WithQuery> matches = Names.matching(name, queries, query -> query.name);
    return matches.isEmpty() ? null : matches.get(0);
  }

  /** Returns the rows of the innermost WITH query of a name, or null if there is none. */
  static @Nullable ValidatedQuery read(Environment environment, String name) {
    WithQuery query = find(environment, name);
    if (query == null) {
      return null;
    }
    if (query.reader == null) {
      throw SqlState.INVALID_RECURSION.error(
          query + " may name itself only after the UNION that follows its first rows");
    }
    query.read = true;
    return query.reader.get();
  }

  /** Fails if a tree reads the newest rows of a recursion that lies outside it. */
  static void forbidRecursion(RelNode node, String place) {
    if (!openRecursions(node).isEmpty()) {
      throw SqlState.INVALID_RECURSION.error("A recursive query cannot name itself in " + place);
    }
  }

  private static Set<Object> openRecursions(RelNode node) {
    Set<Object> ids = new HashSet<>();
    node.getInputs().forEach(input -> ids.addAll(openRecursions(input)));
    Step step = Algebra.step(node);
    if (step instanceof Step.WorkTable table) {
      ids.add(table.id());
    } else if (step instanceof Step.Recursion recursion) {
      ids.remove(recursion.id());
    }
    return ids;
  }

  private void validate(SqlWithItem item, Environment environment) {
    List<String> columns =
        item.columnList == null ? List.of() : SqlIdentifier.simpleNames(item.columnList);
    StatementContext statement = environment.statement();
    int earlierQueries = statement.queries.count();
    ValidatedQuery relation;
    if (!item.recursive.booleanValue()) {
      relation = QueryValidator.validate(item.query, environment);
    } else if (item.query.getKind() == SqlKind.UNION) {
      relation = recursive((SqlCall) item.query, columns, environment.with(this));
    } else {
      relation = QueryValidator.validate(item.query, environment.with(this));
    }
    reader =
        reader(
            relation.renamed(name, columns), statement.queries.count() - earlierQueries, statement);
  }

  private static Supplier<ValidatedQuery> reader(
      ValidatedQuery relation, int queries, StatementContext statement) {
    RelNode node = relation.node();
    if (Algebra.parameters(node).stream().anyMatch(Parameter::outer)
        || !openRecursions(node).isEmpty()) {
      // Each reader gets a copy.
      return () -> {
        statement.queries.add(queries);
        return relation;
      };
    }
    CommonTable table = new CommonTable(node);
    return () -> {
      table.addReference();
      Step scan = new Step.CommonTableScan(table);
      return new ValidatedQuery(
          Algebra.leaf(statement.cluster, scan, Algebra.types(node), relation.names()),
          relation.fields());
    };
  }

  /** The columns start with the types of the first rows, and widen until later rows fit them. */
  private ValidatedQuery recursive(SqlCall union, List<String> columns, Environment environment) {
    ValidatedQuery seed =
        QueryValidator.validate(union.operand(0), environment).renamed(name, columns);
    List<DataType> types = Algebra.types(seed.node());
    for (int attempt = 0; ; attempt++) {
      RelNode newest =
          Algebra.leaf(
              environment.statement().cluster, new Step.WorkTable(this), types, seed.names());
      reader = () -> ValidatedQuery.of(newest, seed.names());
      ValidatedQuery step = QueryValidator.validate(union.operand(1), environment);
      if (!read) {
        return SetOperations.combine(union, List.of(seed, step));
      }
      List<DataType> common = SetOperations.commonTypes("UNION", List.of(seed, step));
      if (attempt > 0 && isOnlyDecimalGrowth(types, common)) {
        common = types;
      } else {
        common.replaceAll(WithQuery::widest);
      }
      if (common.equals(types)) {
        List<Expression> cast = new ArrayList<>();
        for (ColumnRef column : Algebra.columns(step.node())) {
          cast.add(Casts.cast(column, types.get(column.index())));
        }
        RelNode first = seed.castTo(types).node();
        Step recursion = new Step.Recursion(this, ((SqlSetOperator) union.getOperator()).isAll());
        List<RelNode> inputs = List.of(first, Algebra.project(step.node(), cast));
        return ValidatedQuery.of(Algebra.appending(recursion, inputs, List.of()), seed.names());
      }
      if (attempt > types.size() + 2) {
        throw SqlState.TYPE_MISMATCH.error(
            "The column types of " + this + " change with each round; cast them");
      }
      types = common;
    }
  }

  /** A product of decimals would gain digits in every round, so decimals get one wide type. */
  private static DataType widest(DataType type) {
    return type.kind() == TypeKind.DECIMAL
        ? DataType.decimal(DataType.MAX_DECIMAL_PRECISION, type.scale())
        : type;
  }

  private static boolean isOnlyDecimalGrowth(List<DataType> before, List<DataType> after) {
    for (int i = 0; i < before.size(); i++) {
      boolean decimals =
          before.get(i).kind() == TypeKind.DECIMAL && after.get(i).kind() == TypeKind.DECIMAL;
      if (decimals
          ? after.get(i).scale() > before.get(i).scale() && before.get(i).scale() < 12
          : !before.get(i).equals(after.get(i))) {
        return false;
      }
    }
    return true;
  }

  @Override
  public String toString() {
    return "WITH query " + SqlText.name(name);
  }
}
