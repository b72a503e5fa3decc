package io.lancejdbc.plan;

import io.lancejdbc.engine.aggregate.AggregateNode;
import io.lancejdbc.engine.aggregate.AggregateSpec;
import io.lancejdbc.engine.aggregate.GroupingSetsNode;
import io.lancejdbc.engine.exec.SortKey;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.join.JoinType;
import io.lancejdbc.engine.join.LateralJoinNode;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.operator.LimitNode;
import io.lancejdbc.engine.operator.RecursiveUnionNode;
import io.lancejdbc.engine.operator.SeriesNode;
import io.lancejdbc.engine.operator.UnnestNode;
import io.lancejdbc.engine.operator.ValuesNode;
import io.lancejdbc.engine.operator.WorkTableNode;
import io.lancejdbc.engine.sort.SortNode;
import io.lancejdbc.engine.sort.TopNNode;
import io.lancejdbc.engine.window.Frame;
import io.lancejdbc.engine.window.FrameBound;
import io.lancejdbc.engine.window.WindowNode;
import io.lancejdbc.engine.window.WindowSpec;
import io.lancejdbc.plan.algebra.Algebra;
import io.lancejdbc.plan.algebra.Conditions;
import io.lancejdbc.plan.algebra.Step;
import io.lancejdbc.plan.algebra.StepRel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalProject;
import org.jspecify.annotations.Nullable;

/** Translates one {@link Step}. */
final class StepTranslator {
  private final Translator translator;
  private final StepRel node;
  private final BitSet wanted;

  StepTranslator(Translator translator, StepRel node, BitSet wanted) {
    this.translator = translator;
    this.node = node;
    this.wanted = wanted;
  }

  Translated translate() {
    Step step = node.step();
    if (step instanceof Step.Scan scan) {
      ScanColumns columns = new ScanColumns(scan);
      List<ColumnRef> all = Algebra.columns(node);
      wanted.stream().forEach(column -> columns.read(all.get(column)));
      Translated read = columns.translate();
      List<String> names = read.names();
      Iterator<String> next = names.iterator();
      return Translated.of(read.node(), wanted, column -> next.next());
    } else if (step instanceof Step.Nearest || step instanceof Step.Search) {
      return SearchTranslator.translate(translator, node, wanted);
    } else if (step instanceof Step.Order order) {
      Translated search = WideningNode.translate(translator, node, order, wanted);
      return search != null ? search : order(order);
    } else if (step instanceof Step.Group group) {
      return group(group);
    } else if (step instanceof Step.Window window) {
      return window(window);
    } else if (step instanceof Step.Unnest unnest) {
      return unnest(unnest);
    } else if (step instanceof Step.Lateral lateral) {
      return lateral(lateral);
    } else if (step instanceof Step.Mark mark) {
      List<Expression> terms = Conditions.conjuncts(mark.condition());
      return JoinTranslator.translate(translator, node, JoinType.MARK, terms, wanted);
    } else if (step instanceof Step.Lock lock) {
      BitSet read = (BitSet) wanted.clone();
      lock.keyColumns().forEach(read::set);
      Translated input = translator.input(node, 0, read);
      return input.under(new LockNode(input.node(), lock, input.positions(lock.keyColumns())));
    } else if (step instanceof Step.Fence) {
      return translator.input(node, 0, wanted);
    }
    List<String> names = node.getRowType().getFieldNames();
    return Translated.of(withAllColumns(step), Translator.allColumns(node), names::get);
  }

  private PlanNode withAllColumns(Step step) {
    if (step instanceof Step.Values values) {
      return new ValuesNode(
          Algebra.types(node), values.rows().stream().map(this::planned).toList());
    } else if (step instanceof Step.Series series) {
      List<Expression> bounds = planned(series.expressions());
      return new SeriesNode(bounds.get(0), bounds.get(1), bounds.get(2), series.inclusive());
    } else if (step instanceof Step.ParameterRows) {
      return new ParameterRowsNode(Algebra.types(node));
    } else if (step instanceof Step.WorkTable table) {
      return new WorkTableNode(table.id(), Algebra.types(node));
    } else if (step instanceof Step.Recursion recursion) {
      BitSet all = Translator.allColumns(node);
      PlanNode seed = translator.input(node, 0, all).exactly(all);
      PlanNode round = translator.input(node, 1, all).exactly(all);
      return new RecursiveUnionNode(recursion.id(), seed, round, recursion.all());
    }
    return translator.commonTable(((Step.CommonTableScan) step).table());
  }

  private Translated order(Step.Order order) {
    BitSet read = (BitSet) wanted.clone();
    order.keys().forEach(key -> read.set(key.column()));
    Translated input = narrowInput(read);
    List<SortKey> keys = input.keys(order.keys());
    Expression offset = order.offset() == null ? null : translator.planSubqueries(order.offset());
    Expression limit = order.limit() == null ? null : translator.planSubqueries(order.limit());
    if (!keys.isEmpty() && limit != null) {
      return input.under(new TopNNode(input.node(), keys, offset, limit, input.names()));
    }
    PlanNode sorted =
        keys.isEmpty()
            ? input.node()
            : translator.measured(new SortNode(input.node(), keys, input.names()));
    return input.under(order.isLimited() ? new LimitNode(sorted, offset, limit) : sorted);
  }

  private Translated group(Step.Group group) {
    int firstCall = Algebra.width(node) - group.calls().size();
    BitSet outputs = (BitSet) wanted.clone();
    outputs.set(0, firstCall);
    List<AggregateSpec> calls =
        outputs.stream()
            .filter(column -> column >= firstCall)
            .mapToObj(column -> group.calls().get(column - firstCall))
            .toList();
    Step.Scan counted = countedScan(group, calls);
    if (counted != null) {
      PlanNode count = new TableScanNode(counted.table(), counted.request(), true);
      return Translated.of(count, outputs, column -> "count(*)");
    }
    BitSet read = new BitSet();
    group.keys().forEach(read::set);
    calls.forEach(call -> mark(read, call.arguments(), call.orderBy(), call.filterColumn()));
    Translated input = translator.input(node, 0, read);
    List<AggregateSpec> specs = new ArrayList<>();
    for (AggregateSpec call : calls) {
      specs.add(
          new AggregateSpec(
              call.function(),
              input.positions(call.arguments()),
              call.distinct(),
              input.position(call.filterColumn()),
              input.keys(call.orderBy())));
    }
    List<Integer> keys = input.positions(group.keys());
    PlanNode grouped =
        group.sets() == null
            ? DistinctArguments.first(
                translator,
                new AggregateNode(input.node(), keys, specs, input.names()),
                translator.estimates().rows(node.getInput(0)))
            : new GroupingSetsNode(input.node(), keys, group.sets(), specs, input.names());
    return Translated.of(
        grouped,
        outputs,
        column -> {
          if (column < firstCall) {
            return column < keys.size() ? input.column(group.keys().get(column)).name() : "set";
          }
          AggregateSpec call = group.calls().get(column - firstCall);
          return callName(call.function().name(), call.arguments(), input);
        });
  }

  /** Returns the scan whose rows a lone COUNT(*) counts, or null. */
  private Step.@Nullable Scan countedScan(Step.Group group, List<AggregateSpec> calls) {
    if (!group.keys().isEmpty() || group.sets() != null || calls.size() != 1) {
      return null;
    }
    RelNode source = node.getInput(0);
    while (source instanceof LogicalProject) {
      source = source.getInput(0);
    }
    AggregateSpec call = calls.get(0);
    boolean countsRows =
        call.function().name().equals("count")
            && call.arguments().isEmpty()
            && call.filterColumn() < 0;
    return countsRows && Algebra.step(source) instanceof Step.Scan scan && !scan.isLimited()
        ? scan
        : null;
  }

  private Translated window(Step.Window window) {
    int inputWidth = Algebra.width(node.getInput(0));
    BitSet read = wanted.get(0, inputWidth);
    mark(read, window.partitionBy(), window.orderBy());
    for (WindowSpec call : window.calls()) {
      Frame frame = call.frame();
      mark(
          read,
          call.arguments(),
          List.of(),
          call.filterColumn(),
          frame.start().column(),
          frame.end().column());
    }
    Translated input = narrowInput(read);
    List<WindowSpec> specs = new ArrayList<>();
    List<String> names = new ArrayList<>();
    for (WindowSpec call : window.calls()) {
      Frame frame = call.frame();
      specs.add(
          new WindowSpec(
              call.function(),
              input.positions(call.arguments()),
              call.distinct(),
              input.position(call.filterColumn()),
              call.ignoreNulls(),
              new Frame(
                  frame.unit(),
                  new FrameBound(frame.start().kind(), input.position(frame.start().column())),
                  new FrameBound(frame.end().kind(), input.position(frame.end().column())),
                  frame.exclusion())));
      names.add(callName(call.function().name(), call.arguments(), input));
    }
    List<Integer> partitionBy = input.positions(window.partitionBy());
    return input.under(
        new WindowNode(
            input.node(), partitionBy, input.keys(window.orderBy()), specs, input.names()),
        inputWidth,
        names);
  }

  private Translated unnest(Step.Unnest unnest) {
    int inputWidth = Algebra.width(node.getInput(0));
    Translated input =
        translator.input(
            node, 0, Translator.reading(wanted.get(0, inputWidth), unnest.collections()));
    List<Expression> collections =
        unnest.collections().stream().map(each -> translator.expression(each, input)).toList();
    List<String> names =
        new ArrayList<>(Collections.nCopies(Algebra.width(node) - inputWidth, "element"));
    if (unnest.ordinality()) {
      names.set(names.size() - 1, "ordinality");
    }
    return input.under(
        new UnnestNode(input.node(), collections, unnest.ordinality(), unnest.keepEmpty()),
        inputWidth,
        names);
  }

  private Translated lateral(Step.Lateral lateral) {
    int leftWidth = Algebra.width(node.getInput(0));
    BitSet read = Translator.reading(wanted, lateral.expressions());
    Translated left = translator.input(node, 0, read.get(0, leftWidth));
    Translated right = translator.input(node, 1, read.get(leftWidth, Algebra.width(node)));
    Translated both = JoinTranslator.sideBySide(left, right, leftWidth);
    return both.under(
        new LateralJoinNode(
            lateral.outer() ? JoinType.LEFT : JoinType.INNER,
            left.node(),
            right.node(),
            lateral.outerValues().stream().map(each -> translator.expression(each, left)).toList(),
            lateral.parameters(),
            Constant.TRUE.equals(lateral.condition())
                ? null
                : translator.expression(lateral.condition(), both)));
  }

  /** An operator that keeps its input's rows should not keep columns that nothing reads. */
  private Translated narrowInput(BitSet read) {
    Translated input = translator.input(node, 0, read);
    return input.width() <= read.cardinality()
        ? input
        : Translated.of(
            translator.measured(input.exactly(read)), read, column -> input.column(column).name());
  }

  private List<Expression> planned(List<Expression> expressions) {
    return expressions.stream().map(translator::planSubqueries).toList();
  }

  private static void mark(
      BitSet read, List<Integer> columns, List<SortKey> keys, int... optional) {
    columns.forEach(read::set);
    keys.forEach(key -> read.set(key.column()));
    Arrays.stream(optional).filter(column -> column >= 0).forEach(read::set);
  }

  private static String callName(String function, List<Integer> arguments, Translated input) {
    return arguments.stream()
        .map(argument -> input.column(argument).name())
        .collect(
            Collectors.joining(
                ", ",
                function + "(",
                arguments.isEmpty() && function.equals("count") ? "*)" : ")"));
  }
}
