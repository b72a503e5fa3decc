package io.lancejdbc.plan;

import com.google.common.base.Ascii;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.ExpressionText;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.function.math.RandomSequence;
import io.lancejdbc.engine.function.sequence.InOrderNode;
import io.lancejdbc.engine.function.sequence.SequenceFunctions;
import io.lancejdbc.engine.join.Subqueries;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.operator.FilterNode;
import io.lancejdbc.engine.operator.SetOperationNode;
import io.lancejdbc.engine.operator.SharedNode;
import io.lancejdbc.engine.operator.UnionNode;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.plan.algebra.Algebra;
import io.lancejdbc.plan.algebra.CommonTable;
import io.lancejdbc.plan.algebra.Conditions;
import io.lancejdbc.plan.algebra.Step;
import io.lancejdbc.plan.algebra.StepRel;
import io.lancejdbc.plan.algebra.Subquery;
import io.lancejdbc.plan.rules.Optimizer;
import io.lancejdbc.plan.rules.RowEstimates;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Intersect;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Union;

/** Turns algebra into operators, which compute only the columns that something reads. */
final class Translator {
  private final Repetition repetition = new Repetition(this);
  private final RowEstimates estimates = new RowEstimates();
  private final Map<Integer, Call> subqueries = new HashMap<>();
  private final Map<CommonTable, PlanNode> commonTables = new HashMap<>();

  private final TableResolver tables;
  private final boolean measuring;
  private final boolean repeatable;

  /** How often each seed of {@code random} has occurred in the node that is being translated. */
  private Map<Expression, Integer> seeds = new HashMap<>();

  private boolean seeded;

  private Translator(TableResolver tables, boolean measuring, boolean repeatable) {
    this.tables = tables;
    this.measuring = measuring;
    this.repeatable = repeatable;
  }

  /**
   * Returns the operators of a statement. One that turns out to call {@code random(seed)}, in any
   * subquery, is translated again so that its rows come in a fixed order.
   *
   * @param measuring whether the plan is that of EXPLAIN ANALYZE
   */
  static PlanNode statement(RelNode query, TableResolver tables, boolean measuring) {
    Translator usual = new Translator(tables, measuring, false);
    PlanNode plan = usual.plan(query);
    return usual.seeded
        ? usual.measured(new SerialNode(new Translator(tables, measuring, true).plan(query)))
        : plan;
  }

  TableResolver tables() {
    return tables;
  }

  PlanNode measured(PlanNode node) {
    return !measuring || node instanceof MeasuredNode || node instanceof SharedNode
        ? node
        : new MeasuredNode(node);
  }

  /** Optimizes a query and returns the operator of all its columns. */
  PlanNode plan(RelNode query) {
    return measured(
        translate(Optimizer.optimize(query), allColumns(query)).exactly(allColumns(query)));
  }

  static BitSet allColumns(RelNode node) {
    BitSet all = new BitSet();
    all.set(0, Algebra.width(node));
    return all;
  }

  /** Returns the given columns together with those that the expressions read. */
  static BitSet reading(BitSet columns, List<Expression> expressions) {
    BitSet all = (BitSet) columns.clone();
    expressions.forEach(expression -> all.or(Expressions.columns(expression)));
    return all;
  }

  RowEstimates estimates() {
    return estimates;
  }

  Repetition repetition() {
    return repetition;
  }

  /**
   * Translates an input, and caches its rows if the node runs repeatedly but they stay the same.
   */
  Translated input(RelNode parent, int ordinal, BitSet wanted) {
    return ordered(parent, ordinal, repetition.input(parent, ordinal, wanted), wanted);
  }

  private Translated ordered(RelNode parent, int ordinal, Translated input, BitSet read) {
    return repeatable ? FixedOrder.of(parent, parent.getInput(ordinal), input, read) : input;
  }

  Translated translate(RelNode node, BitSet wanted) {
    tables.cancellation().check();
    Map<Expression, Integer> outerSeeds = seeds;
    seeds = new HashMap<>();
    Translated translated = operator(node, wanted);
    seeds = outerSeeds;
    return translated.under(measured(translated.node()));
  }

  private Translated operator(RelNode node, BitSet wanted) {
    if (node instanceof StepRel rel) {
      return new StepTranslator(this, rel, wanted).translate();
    } else if (node instanceof Project) {
      return project(node, wanted);
    } else if (node instanceof Filter) {
      return filter(node, wanted);
    } else if (node instanceof Join join) {
      return JoinTranslator.join(this, join, wanted);
    }
    return setOperation((SetOp) node, wanted);
  }

  /** Returns an expression of the algebra for an operator over the input. */
  Expression expression(Expression logical, Translated input) {
    return planSubqueries(input.rebase(logical));
  }

  /** Returns an expression whose subqueries and random sequences are ready to run. */
  Expression planSubqueries(Expression expression) {
    seeded |= RandomSequence.occursIn(expression);
    return withPlans(RandomSequence.separate(expression, seeds));
  }

  private Expression withPlans(Expression expression) {
    if (!Subquery.occursIn(expression)) {
      return expression;
    }
    Call original = (Call) expression;
    Call call = original.withArguments(original.arguments().stream().map(this::withPlans).toList());
    Subquery subquery = Subquery.of(call);
    if (subquery == null) {
      return call;
    }
    // Rules copy expressions, and all copies of a subquery must share one answer.
    Call planned = subqueries.get(subquery.id());
    if (planned == null) {
      planned = (Call) planned(subquery, call);
      subqueries.put(subquery.id(), planned);
    }
    return new Call(
        call.name(), call.arguments(), call.type(), planned.implementation(), call.volatility());
  }

  private Expression planned(Subquery subquery, Call call) {
    int id = subquery.id();
    PlanNode plan = plan(firstRows(subquery));
    List<Expression> outer = subquery.outerValues(call);
    return switch (subquery.kind()) {
      case SCALAR -> Subqueries.scalar(id, plan, outer, subquery.parameters());
      case EXISTS -> Subqueries.exists(id, plan, outer, subquery.parameters());
      case ARRAY -> Subqueries.array(id, plan, outer, subquery.parameters());
      case ANY, ALL ->
          Subqueries.quantified(
              id,
              subquery.comparison(),
              subquery.kind() == Subquery.Kind.ALL,
              subquery.operands(call),
              plan,
              outer,
              subquery.parameters());
    };
  }

  PlanNode commonTable(CommonTable table) {
    PlanNode plan = commonTables.get(table);
    if (plan == null) {
      plan = new SharedNode(new Object(), plan(table.query()));
      commonTables.put(table, plan);
    }
    return plan;
  }

  private static RelNode firstRows(Subquery subquery) {
    if (subquery.kind() != Subquery.Kind.EXISTS) {
      return subquery.query();
    }
    Step limit = new Step.Order(List.of(), null, new Constant(1L, DataType.BIGINT));
    return Algebra.appending(limit, List.of(subquery.query()), List.of());
  }

  private Translated project(RelNode project, BitSet read) {
    List<Expression> all = Algebra.expressions(project);
    // A sequence moves whether or not anything reads its value.
    BitSet wanted = (BitSet) read.clone();
    IntStream.range(0, all.size())
        .filter(i -> SequenceFunctions.occursIn(all.get(i)))
        .forEach(wanted::set);
    List<Expression> values = wanted.stream().mapToObj(all::get).toList();
    Translated input;
    if (project.getInput(0) instanceof StepRel rel
        && rel.step() instanceof Step.Scan scan
        && !repetition.repeats(project)) {
      ScanColumns columns = new ScanColumns(scan);
      values = values.stream().map(columns::read).toList();
      Translated scanned = columns.translate();
      input = scanned.under(measured(scanned.node()));
    } else {
      input = input(project, 0, reading(new BitSet(), values));
    }
    List<Expression> computed = new ArrayList<>();
    Map<Integer, String> names = new HashMap<>();
    for (int column : wanted.stream().toArray()) {
      Expression value = expression(values.get(computed.size()), input);
      String alias = project.getRowType().getFieldList().get(column).getName();
      boolean unnamed = value instanceof ColumnRef || alias.startsWith("$");
      names.put(column, unnamed ? shortText(value) : alias);
      computed.add(value);
    }
    if (computed.stream().allMatch(ColumnRef.class::isInstance)) {
      Map<Integer, ColumnRef> moved = new HashMap<>();
      wanted.stream().forEach(column -> moved.put(column, (ColumnRef) computed.get(moved.size())));
      return new Translated(input.node(), moved);
    }
    return Translated.of(
        input.under(InOrderNode.below(computed, input.node())).project(computed),
        wanted,
        column -> Objects.requireNonNull(names.get(column)));
  }

  private static String shortText(Expression value) {
    return value instanceof ColumnRef column
        ? column.name()
        : Ascii.truncate(ExpressionText.of(value), 60, "...");
  }

  private Translated filter(RelNode filter, BitSet wanted) {
    List<Expression> terms = Algebra.expressions(filter);
    BitSet read = reading(wanted, terms);
    Translated input = ordered(filter, 0, repetition.filteredInput(filter, terms, read), read);
    return terms.isEmpty()
        ? input
        : input.under(new FilterNode(input.node(), expression(Conditions.and(terms), input)));
  }

  private Translated setOperation(SetOp operation, BitSet wanted) {
    BitSet columns = operation instanceof Union ? wanted : allColumns(operation);
    List<Translated> inputs = new ArrayList<>();
    for (int i = 0; i < operation.getInputs().size(); i++) {
      inputs.add(input(operation, i, columns));
    }
    List<PlanNode> nodes = inputs.stream().map(input -> input.exactly(columns)).toList();
    SetOperationNode.Kind kind =
        operation instanceof Intersect
            ? SetOperationNode.Kind.INTERSECT
            : SetOperationNode.Kind.EXCEPT;
    PlanNode node =
        operation instanceof Union
            ? new UnionNode(nodes)
            : new SetOperationNode(kind, operation.all, nodes.get(0), nodes.get(1));
    return Translated.of(node, columns, column -> inputs.get(0).column(column).name());
  }
}
