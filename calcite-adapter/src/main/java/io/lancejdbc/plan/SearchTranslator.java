package io.lancejdbc.plan;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.expr.Parameter;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.plan.algebra.Algebra;
import io.lancejdbc.plan.algebra.Step;
import io.lancejdbc.plan.algebra.StepRel;
import io.lancejdbc.storage.search.NearestRequest;
import io.lancejdbc.storage.search.SearchScope;
import io.lancejdbc.storage.table.Table;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Translates the steps that search, whose last columns are distances or scores. */
final class SearchTranslator {
  private SearchTranslator() {}

  static Translated translate(Translator translator, StepRel node, BitSet wanted) {
    List<ColumnRef> all = Algebra.columns(node);
    BitSet given = (BitSet) wanted.clone();
    int stored =
        all.size()
            - (node.step() instanceof Step.Search call ? call.function().scores().size() : 1);
    given.set(stored, all.size());
    List<ColumnRef> outputs = given.get(0, stored).stream().mapToObj(all::get).toList();
    PlanNode search;
    if (node.step() instanceof Step.Nearest nearest) {
      NearestRequest request = nearest.request();
      Object repeated = repeated(translator, node, Stream.ofNullable(request.filter()));
      search =
          new NearestNode(
              nearest.table(), request.map(translator::planSubqueries), outputs, repeated);
    } else {
      Step.Search call = (Step.Search) node.step();
      Map<String, Expression> arguments = new LinkedHashMap<>(call.arguments());
      Stream<Expression> rowChoice =
          Stream.of("filter", call.function().required().get(0))
              .flatMap(name -> Stream.ofNullable(arguments.get(name)));
      Object repeated = repeated(translator, node, rowChoice);
      arguments.replaceAll((name, value) -> translator.planSubqueries(value));
      search =
          new SearchNode(
              new Step.Search(call.table(), call.function(), arguments), outputs, repeated);
    }
    return Translated.of(search, given, column -> all.get(column).name());
  }

  /** Returns a cache key if a search runs many times over the same candidate rows. */
  private static @Nullable Object repeated(
      Translator translator, StepRel node, Stream<Expression> rowChoice) {
    boolean same = rowChoice.noneMatch(choice -> Expressions.contains(choice, Parameter::isOuter));
    return same && translator.repetition().repeats(node) ? new Object() : null;
  }

  static SearchScope scope(
      TableReference table, boolean exact, @Nullable Object repeated, ExecutionContext context) {
    TableResolver tables = context.service(TableResolver.class);
    Table searched = tables.resolve(table);
    tables.noteWholeRead(searched, context);
    return new SearchScope(
        searched,
        tables.pushdown(),
        exact || tables.exactSearch(),
        repeated,
        tables::warn,
        context);
  }
}
