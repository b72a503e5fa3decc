package io.lancejdbc.plan.algebra;

import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.expr.Parameter;
import io.lancejdbc.engine.type.DataType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.calcite.plan.Contexts;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlOperator;
import org.jspecify.annotations.Nullable;

/** Builds and reads nodes of Calcite's algebra in terms of engine expressions. */
public final class Algebra {
  private static final int MAX_SEPARATE_TERMS = 100;

  private Algebra() {}

  /** Returns the environment for the nodes of one statement. */
  public static RelOptCluster newCluster(Cancellation cancellation) {
    return RelOptCluster.create(
        new HepPlanner(HepProgram.builder().build(), Contexts.of(cancellation)),
        new EngineTypes().rexBuilder());
  }

  /** Returns what stops the planning of the statement that a node belongs to. */
  public static Cancellation cancellation(RelNode node) {
    return node.getCluster().getPlanner().getContext().unwrapOrThrow(Cancellation.class);
  }

  public static StepRel leaf(
      RelOptCluster cluster, Step step, List<DataType> types, List<String> names) {
    return new StepRel(cluster, step, List.of(), typeFactory(cluster).row(types, names));
  }

  /** Returns one row without columns. */
  public static RelNode singleRow(RelOptCluster cluster) {
    return leaf(cluster, new Step.Values(List.of(List.of())), List.of(), List.of());
  }

  /** Returns a node whose columns have the names and types of the given references. */
  public static RelNode node(Step step, List<RelNode> inputs, List<ColumnRef> columns) {
    RelOptCluster cluster = inputs.get(0).getCluster();
    List<String> names = columns.stream().map(ColumnRef::name).toList();
    return new StepRel(
        cluster, step, inputs, typeFactory(cluster).row(Expressions.types(columns), names));
  }

  /** Returns a node that has its first input's columns, and then more of the given types. */
  public static RelNode appending(Step step, List<RelNode> inputs, List<DataType> more) {
    List<ColumnRef> columns = columns(inputs.get(0));
    more.forEach(type -> columns.add(new ColumnRef(columns.size(), type)));
    return node(step, inputs, columns);
  }

  public static RelNode filter(RelNode input, List<Expression> conjuncts) {
    cancellation(input).check();
    List<Expression> stable = new ArrayList<>();
    List<Expression> changing = new ArrayList<>();
    conjuncts.forEach(term -> (Expressions.isVolatile(term) ? changing : stable).add(term));
    RelNode filtered =
        stable.isEmpty() ? input : LogicalFilter.create(input, condition(input, stable));
    if (changing.isEmpty()) {
      return filtered;
    }
    // Calcite would merge equal terms, but each call of a volatile function draws its own value.
    RexNode whole = condition(input, List.of(Conditions.and(changing)));
    return fence(LogicalFilter.create(fence(filtered), whole));
  }

  public static RelNode project(
      RelNode input, List<? extends Expression> expressions, List<String> names) {
    EngineTypes types = typeFactory(input.getCluster());
    RelNode project =
        LogicalProject.create(
            input,
            List.of(),
            expressions.stream().map(expression -> toRex(expression, types)).toList(),
            types.row(Expressions.types(expressions), names),
            Set.of());
    return expressions.stream().anyMatch(Expressions::isVolatile) ? fence(project) : project;
  }

  public static RelNode project(RelNode input, List<? extends Expression> expressions) {
    List<String> names = new ArrayList<>();
    for (Expression expression : expressions) {
      names.add(expression instanceof ColumnRef column ? column.name() : "$" + names.size());
    }
    return project(input, expressions, names);
  }

  public static RelNode join(
      JoinRelType type, RelNode left, RelNode right, List<Expression> conjuncts) {
    cancellation(left).check();
    return LogicalJoin.create(left, right, List.of(), condition(left, conjuncts), Set.of(), type);
  }

  /** Wraps a node so that no filter is pushed down into it. */
  public static RelNode fence(RelNode input) {
    return appending(new Step.Fence(), List.of(input), List.of());
  }

  /** Returns a node's step, or null if it is one of Calcite's own. */
  public static @Nullable Step step(RelNode node) {
    return node.stripped() instanceof StepRel rel ? rel.step() : null;
  }

  public static int width(RelNode node) {
    return node.getRowType().getFieldCount();
  }

  /** Returns a new list of references to all columns. */
  public static List<ColumnRef> columns(RelNode node) {
    List<ColumnRef> columns = new ArrayList<>();
    for (RelDataTypeField field : node.getRowType().getFieldList()) {
      columns.add(
          new ColumnRef(field.getIndex(), EngineTypes.unwrap(field.getType()), field.getName()));
    }
    return columns;
  }

  public static List<DataType> types(RelNode node) {
    return Expressions.types(columns(node));
  }

  /** Returns a new list of the terms of a filter or join, a project's list, or a step's own. */
  public static List<Expression> expressions(RelNode node) {
    List<RexNode> calcite = List.of();
    if (node instanceof StepRel rel) {
      return new ArrayList<>(rel.step().expressions());
    } else if (node instanceof Filter filter) {
      calcite = RelOptUtil.conjunctions(filter.getCondition());
    } else if (node instanceof Join join) {
      calcite = RelOptUtil.conjunctions(join.getCondition());
    } else if (node instanceof Project project) {
      calcite = project.getProjects();
    }
    List<Expression> expressions = new ArrayList<>();
    for (RexNode each : calcite) {
      Expression expression = fromRex(each);
      expressions.addAll(
          node instanceof Project ? List.of(expression) : Conditions.conjuncts(expression));
    }
    return expressions;
  }

  /** Returns the node over inputs that the function has rewritten. */
  public static RelNode mapInputs(RelNode node, UnaryOperator<RelNode> rewrite) {
    List<RelNode> inputs = node.getInputs().stream().map(rewrite).toList();
    cancellation(node).check();
    return inputs.equals(node.getInputs()) ? node : node.copy(node.getTraitSet(), inputs);
  }

  /** Returns the parameters that a tree reads, except those that its lateral joins supply. */
  public static Set<Parameter> parameters(RelNode node) {
    Set<Parameter> found = new LinkedHashSet<>();
    node.getInputs().forEach(input -> found.addAll(parameters(input.stripped())));
    if (step(node) instanceof Step.Lateral lateral) {
      found.removeIf(parameter -> lateral.parameters().contains(parameter.index()));
    }
    for (Expression expression : expressions(node)) {
      Expressions.forEach(
          expression,
          part -> {
            if (part instanceof Parameter parameter) {
              found.add(parameter);
            }
          });
    }
    return found;
  }

  private static RexNode condition(RelNode near, List<Expression> conjuncts) {
    EngineTypes types = typeFactory(near.getCluster());
    return RexUtil.composeConjunction(
        near.getCluster().getRexBuilder(),
        bundled(conjuncts).stream().map(term -> toRex(term, types)).toList());
  }

  /**
   * Bundles terms on the same columns, since Calcite's rules are quadratic in the number of terms.
   */
  private static List<Expression> bundled(List<Expression> conjuncts) {
    if (conjuncts.size() <= MAX_SEPARATE_TERMS) {
      return conjuncts;
    }
    List<List<Expression>> bundles = new ArrayList<>();
    Map<BitSet, List<Expression>> open = new HashMap<>();
    BitSet previous = null;
    for (Expression term : conjuncts) {
      BitSet columns = Expressions.columns(term);
      List<Expression> bundle = open.get(columns);
      if (bundle == null || !(columns.equals(previous) || Conditions.cannotFail(term))) {
        bundle = new ArrayList<>();
        bundles.add(bundle);
        open.put(columns, bundle);
      }
      bundle.add(term);
      previous = bundle.equals(bundles.get(bundles.size() - 1)) ? columns : null;
    }
    return bundles.stream().map(Conditions::and).toList();
  }

  private static RexNode toRex(Expression expression, EngineTypes types) {
    RexNode node = overColumns(expression, types);
    return node == null ? opaque(expression, List.of(), types) : node;
  }

  /** Returns null for an expression that reads no column. */
  private static @Nullable RexNode overColumns(Expression expression, EngineTypes types) {
    if (expression instanceof ColumnRef column) {
      return new RexInputRef(column.index(), types.wrap(column.type()));
    }
    if (!(expression instanceof Call call)) {
      return null;
    }
    List<@Nullable RexNode> found = new ArrayList<>();
    call.arguments().forEach(argument -> found.add(overColumns(argument, types)));
    if (found.stream().allMatch(Objects::isNull)) {
      return null;
    }
    List<RexNode> operands = new ArrayList<>();
    for (RexNode operand : found) {
      operands.add(
          operand == null ? opaque(call.argument(operands.size()), List.of(), types) : operand);
    }
    return opaque(call, operands, types);
  }

  private static RexNode opaque(Expression expression, List<RexNode> operands, EngineTypes types) {
    SqlOperator operator = new EngineOperator(expression, operands.isEmpty());
    return types.rexBuilder().makeCall(types.wrap(expression.type()), operator, operands);
  }

  private static Expression fromRex(RexNode node) {
    if (node instanceof RexInputRef column) {
      return new ColumnRef(column.getIndex(), EngineTypes.unwrap(column.getType()));
    }
    if (node instanceof RexLiteral literal) {
      return new Constant(literal.getValueAs(Boolean.class), DataType.BOOLEAN);
    }
    RexCall call = (RexCall) node;
    List<Expression> arguments = new ArrayList<>();
    call.getOperands().forEach(operand -> arguments.add(fromRex(operand)));
    return ((EngineOperator) call.getOperator()).apply(arguments);
  }

  private static EngineTypes typeFactory(RelOptCluster cluster) {
    return (EngineTypes) cluster.getTypeFactory();
  }
}
