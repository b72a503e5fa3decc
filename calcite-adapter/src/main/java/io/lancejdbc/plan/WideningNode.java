package io.lancejdbc.plan;

import io.lancejdbc.engine.buffer.RowRange;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.expr.Parameter;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.operator.LimitNode;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.plan.algebra.Step;
import io.lancejdbc.plan.algebra.StepRel;
import io.lancejdbc.plan.rules.NearestJoin;
import io.lancejdbc.storage.index.IndexState;
import io.lancejdbc.storage.search.FoundRows;
import io.lancejdbc.storage.search.NearestSearch;
import io.lancejdbc.storage.search.SearchScope;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/**
 * Gives the first rows of a sort by closeness whose input joins or filters a table. It runs the
 * input over the table's nearest rows, and over more of them while too few are left. The last
 * resort is the whole table.
 *
 * @param search of the table, as each round has it
 * @param keys must be equal, or the rounds give other rows than the whole table
 * @param query gives the vector that is searched for, if a join supplies it
 * @param rounds each has operators of its own, since some keep their rows for the whole execution
 * @param indexed only decides which input EXPLAIN shows, since a plan outlasts CREATE INDEX
 * @param keyPosition the column that the rows are sorted by first
 */
record WideningNode(
    Widening widening,
    Step.Nearest search,
    List<Expression> keys,
    @Nullable PlanNode query,
    List<PlanNode> rounds,
    PlanNode whole,
    boolean indexed,
    int keyPosition,
    @Nullable Expression offset,
    Expression limit)
    implements PlanNode {
  private static final int ROUNDS = 3;
  private static final int FIRST_FACTOR = 4;
  private static final int GROWTH = 8;
  private static final int MIN_CANDIDATES = 40;

  /** A round's rows are held outside the memory limit. */
  private static final int MAX_ROWS = 2_000;

  /** Returns null unless a vector index may serve a sort. */
  static @Nullable Translated translate(
      Translator translator, StepRel node, Step.Order order, BitSet wanted) {
    Expression limit = order.limit();
    if (limit == null
        || order.keys().isEmpty()
        || Widening.of(limit) != null
        || order.expressions().stream()
            .anyMatch(count -> Expressions.contains(count, Parameter::isOuter))) {
      return null;
    }
    Widening widening = new Widening();
    NearestJoin join =
        NearestJoin.of(node.getInput(0), order.keys(), translator.estimates(), widening::query);
    RelNode source = join == null ? null : join.querySource();
    if (join == null || (source != null && translator.repetition().repeats(source))) {
      return null;
    }
    int key = order.keys().get(0).column();
    BitSet read = (BitSet) wanted.clone();
    read.set(key);
    Step first = new Step.Order(order.keys(), null, widening.rows());
    StepRel search = join.search(widening.candidates());
    RelNode narrow = node.with(first, List.of(join.over(search)));
    Translated whole = translator.translate(node.with(first, node.getInputs()), read);
    Step.Nearest nearest = (Step.Nearest) search.step();
    BitSet only = BitSet.valueOf(new long[] {1});
    PlanNode widened =
        new WideningNode(
            widening,
            new Step.Nearest(nearest.table(), nearest.request().map(translator::planSubqueries)),
            join.keys(),
            source == null ? null : translator.translate(source, only).exactly(only),
            Stream.generate(() -> translator.translate(narrow, read).exactly(read))
                .limit(ROUNDS)
                .toList(),
            whole.exactly(read),
            translator.tables().resolve(join.table()).indexAccess().indexes().stream()
                .anyMatch(IndexState::isVector),
            read.get(0, key).cardinality(),
            order.offset() == null ? null : translator.planSubqueries(order.offset()),
            translator.planSubqueries(limit));
    return Translated.of(widened, read, column -> whole.column(column).name());
  }

  @Override
  public List<DataType> outputTypes() {
    return whole.outputTypes();
  }

  @Override
  public List<PlanNode> inputs() {
    return List.of(indexed ? rounds.get(0) : whole);
  }

  @Override
  public List<Expression> expressions() {
    return Stream.concat(Stream.ofNullable(offset), Stream.of(limit)).toList();
  }

  @Override
  public String describe(ExecutionContext context) {
    return "WidenSearch" + RowRange.describe(offset, limit);
  }

  @Override
  public Operator open(ExecutionContext context) {
    return RowRange.open(offset, limit, context, rows -> first(rows, context));
  }

  private Operator first(long rows, ExecutionContext context) {
    SearchScope scope = SearchTranslator.scope(search.table(), false, null, context);
    long candidates = Math.max(MIN_CANDIDATES, FIRST_FACTOR * Math.min(rows, MAX_ROWS));
    boolean suits =
        rows <= MAX_ROWS
            && NearestSearch.isIndexed(scope, search.request(), candidates)
            && keys.stream().map(key -> Evaluators.bind(key, context)).distinct().count() == 1;
    List<?> vector = suits && query != null ? onlyVector(query, context) : null;
    for (PlanNode plan :
        suits && (query == null || vector != null) ? rounds : List.<PlanNode>of()) {
      if (!NearestSearch.isIndexed(scope, search.request(), candidates)) {
        break;
      }
      Widening.Round round = new Widening.Round(rows, candidates, vector, new AtomicBoolean());
      FoundRows found = FoundRows.of(plan, context.withBinding(widening, round));
      if (round.exhausted().get() || (found.count() == rows && found.endsInNumber(keyPosition))) {
        return found.open(context);
      }
      candidates *= GROWTH;
    }
    Widening.Round all = new Widening.Round(rows, 0, null, new AtomicBoolean());
    return whole.open(context.withBinding(widening, all));
  }

  /** Returns null unless a plan gives one row, whose vector is not NULL. */
  private static @Nullable List<?> onlyVector(PlanNode plan, ExecutionContext context) {
    FoundRows found =
        FoundRows.of(new LimitNode(plan, null, new Constant(2L, DataType.BIGINT)), context);
    return found.count() == 1 ? (List<?>) found.joined().column(0).get(0) : null;
  }
}
