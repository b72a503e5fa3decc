package io.lancejdbc.engine.join;

import io.lancejdbc.engine.buffer.Batches;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.operator.ProjectNode;
import io.lancejdbc.engine.type.DataType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A join in terms of its build and probe sides, each cut down to the columns that the join needs. A
 * pair of rows has the probe side's columns, then the build side's.
 *
 * @param residual a condition over a pair
 * @param outputs positions in a pair or, if the join gives no pairs, in the left side and its mark
 */
record JoinLayout(
    JoinType type,
    boolean buildLeft,
    Side probe,
    Side build,
    List<Boolean> nullsEqual,
    @Nullable Expression residual,
    List<Integer> outputs) {

  /** One input, with its keys computed and their positions among its columns. */
  record Side(PlanNode plan, List<DataType> types, List<Integer> keys) {
    Batch keysOf(Batch batch) {
      return Batches.select(batch, keys);
    }
  }

  static JoinLayout of(JoinNode join, boolean buildLeft) {
    List<DataType> leftTypes = join.left().outputTypes();
    int leftWidth = leftTypes.size();
    boolean marks = join.type() == JoinType.MARK;
    BitSet used = join.residual() == null ? new BitSet() : Expressions.columns(join.residual());
    join.outputs().stream().filter(output -> !marks || output < leftWidth).forEach(used::set);
    List<DataType> rightTypes = join.right().outputTypes();
    BitSet usedLeft = used.get(0, leftWidth);
    BitSet usedRight = used.get(leftWidth, leftWidth + rightTypes.size());
    Side left =
        side(join.left(), leftTypes, usedLeft, join.keys().stream().map(JoinKey::left).toList());
    Side right =
        side(
            join.right(), rightTypes, usedRight, join.keys().stream().map(JoinKey::right).toList());

    int leftStart = buildLeft ? right.types().size() : 0;
    int rightStart = buildLeft ? 0 : left.types().size();
    IntUnaryOperator inPair =
        column ->
            column < leftWidth
                ? leftStart + rank(usedLeft, column)
                : rightStart + rank(usedRight, column - leftWidth);
    IntUnaryOperator inLeft =
        column -> column < leftWidth ? rank(usedLeft, column) : left.types().size();
    return new JoinLayout(
        join.type(),
        buildLeft,
        buildLeft ? right : left,
        buildLeft ? left : right,
        join.keys().stream().map(JoinKey::nullsEqual).toList(),
        join.residual() == null ? null : Expressions.mapColumns(join.residual(), inPair),
        join.outputs().stream()
            .map((join.type().pairsRows() ? inPair : inLeft)::applyAsInt)
            .toList());
  }

  private static int rank(BitSet used, int column) {
    return used.get(0, column).cardinality();
  }

  private static Side side(
      PlanNode input, List<DataType> types, BitSet used, List<Expression> keys) {
    List<Expression> columns = new ArrayList<>();
    used.stream().forEach(column -> columns.add(new ColumnRef(column, types.get(column))));
    List<Integer> keyPositions = new ArrayList<>();
    for (Expression key : keys) {
      if (!columns.contains(key)) {
        columns.add(key);
      }
      keyPositions.add(columns.indexOf(key));
    }
    return new Side(new ProjectNode(input, columns), Expressions.types(columns), keyPositions);
  }

  List<JoinBound> bounds() {
    return residual == null ? List.of() : JoinBound.of(residual, probe.types().size());
  }

  boolean keepsUnmatchedProbeRows() {
    return type.keepsUnmatched(!buildLeft);
  }

  /** Tells whether matched or unmatched build rows are emitted after probing. */
  boolean tracksBuildRows() {
    return type.dependsOnAllMatches(buildLeft);
  }

  Batch output(Batch rows) {
    return Batches.select(rows, outputs);
  }
}
