package io.lancejdbc.plan.algebra;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/** A {@link Step} as a node of Calcite's algebra. */
public final class StepRel extends AbstractRelNode {
  private final Step step;
  private final List<RelNode> inputs;

  StepRel(RelOptCluster cluster, Step step, List<RelNode> inputs, RelDataType rowType) {
    super(cluster, cluster.traitSet());
    this.step = step;
    this.inputs = new ArrayList<>(inputs);
    this.rowType = rowType;
  }

  public Step step() {
    return step;
  }

  /** Returns a node with the same columns. */
  public StepRel with(Step changed, List<RelNode> changedInputs) {
    return new StepRel(getCluster(), changed, changedInputs, getRowType());
  }

  @Override
  public List<RelNode> getInputs() {
    return List.copyOf(inputs);
  }

  @Override
  public void replaceInput(int ordinal, RelNode input) {
    inputs.set(ordinal, input);
    recomputeDigest();
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> changedInputs) {
    return with(step, changedInputs);
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    inputs.forEach(input -> writer.input("input", input));
    return writer.item("step", step.getClass().getSimpleName());
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // Equal steps may be volatile, and must not be merged.
  public boolean deepEquals(@Nullable Object other) {
    return other instanceof StepRel that && step == that.step && inputs.equals(that.inputs);
  }

  @Override
  public int deepHashCode() {
    return 31 * System.identityHashCode(step) + inputs.hashCode();
  }
}
