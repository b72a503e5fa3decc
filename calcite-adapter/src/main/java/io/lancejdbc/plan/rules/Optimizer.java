package io.lancejdbc.plan.rules;

import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.plan.algebra.Algebra;
import io.lancejdbc.plan.algebra.Conditions;
import io.lancejdbc.plan.algebra.Guards;
import io.lancejdbc.plan.algebra.StepRel;
import java.util.List;
import java.util.function.Predicate;
import org.apache.calcite.plan.Contexts;
import org.apache.calcite.plan.RelOptCostImpl;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelRule;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.rules.FilterJoinRule;
import org.apache.calcite.rel.rules.FilterMergeRule;
import org.apache.calcite.rel.rules.FilterProjectTransposeRule;
import org.apache.calcite.rel.rules.FilterSetOpTransposeRule;
import org.apache.calcite.rel.rules.ProjectMergeRule;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.tools.RelBuilderFactory;

/** The phases of optimization, in their order. */
public final class Optimizer {
  private static final RelBuilderFactory BUILDER =
      RelBuilder.proto(
          Contexts.of(RelBuilder.Config.DEFAULT.withSimplify(false).withSimplifyValues(false)));

  private static final List<RelOptRule> FILTER_RULES =
      List.of(
          rule(FilterMergeRule.Config.DEFAULT),
          rule(FilterProjectTransposeRule.Config.DEFAULT),
          new RewriteRule<>("FilterToBothSides", Filter.class, OuterJoinFilters::toBothSides),
          rule(FilterJoinRule.FilterIntoJoinRule.FilterIntoJoinRuleConfig.DEFAULT),
          rule(FilterJoinRule.JoinConditionPushRule.JoinConditionPushRuleConfig.DEFAULT),
          rule(filterThrough(Union.class, filter -> true)),
          // INTERSECT and EXCEPT remove rows, on which the filter must not fail.
          rule(
              filterThrough(
                  SetOp.class,
                  filter ->
                      Algebra.expressions(filter).stream()
                          .noneMatch(term -> Guards.isNeeded(term) || Conditions.readsJson(term)))),
          rule(ProjectMergeRule.Config.DEFAULT),
          new RewriteRule<>("FilterThroughStep", Filter.class, StepRules::filterThroughStep));

  private Optimizer() {}

  /** Optimizes a query. The subqueries and shared WITH queries that remain in it are untouched. */
  public static RelNode optimize(RelNode query) {
    RelNode pushed = CommonFilters.push(run(SubqueryJoins.expand(query), FILTER_RULES));
    RelNode ordered = JoinOrder.reorder(pushed);
    if (!ordered.equals(pushed)) {
      ordered = run(ordered, FILTER_RULES);
    }
    return run(
        ordered,
        List.of(
            new RewriteRule<>("FilterIntoScan", Filter.class, StepRules::filterIntoScan),
            new RewriteRule<>("PushLimit", StepRel.class, StepRules::pushLimit),
            new RewriteRule<>("Nearest", StepRel.class, NearestRule::apply)));
  }

  private static RelRule.Config filterThrough(Class<? extends SetOp> kind, Predicate<Filter> test) {
    return FilterSetOpTransposeRule.Config.DEFAULT
        .withDescription("FilterThrough" + kind.getSimpleName())
        .withOperandSupplier(
            filter ->
                filter
                    .operand(Filter.class)
                    .predicate(test)
                    .oneInput(input -> input.operand(kind).anyInputs()));
  }

  private static RelOptRule rule(RelRule.Config config) {
    return config.withRelBuilderFactory(BUILDER).toRule();
  }

  private static RelNode run(RelNode query, List<RelOptRule> rules) {
    HepProgram program = HepProgram.builder().addRuleCollection(rules).build();
    Cancellation cancellation = Algebra.cancellation(query);
    HepPlanner planner =
        new HepPlanner(program, null, true, null, RelOptCostImpl.FACTORY) {
          @Override
          public void checkCancel() {
            cancellation.check();
          }
        };
    planner.setLargePlanMode(true);
    planner.setRoot(query);
    return planner.findBestExp();
  }
}
