package io.lancejdbc.engine.function.condition;

import io.lancejdbc.engine.cast.Magnitudes;
import io.lancejdbc.engine.column.ColumnBuilder;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.hash.KeyTable;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.util.List;

/** Looks values up in a hashed list of constants. */
final class ListMatcher extends RowMatcher {
  private final KeyTable members;

  /** Takes the members that are not NULL. Those that no operand value can equal are left out. */
  ListMatcher(Expression operand, List<Object> constants, ExecutionContext context) {
    super(List.of(Evaluators.compileBound(operand, context)));
    DataType type = operand.type();
    ColumnBuilder keys = ColumnBuilder.of(type, constants.size());
    for (Object constant : constants) {
      Object key =
          type.storage() == TypeKind.Storage.LONG
              ? Magnitudes.exactly(Magnitudes.of(constant), type)
              : constant;
      if (key != null) {
        keys.appendValue(key);
      }
    }
    members = KeyTable.create(List.of(type));
    members.findOrAdd(List.of(keys.build()), keys.size(), new int[keys.size()]);
  }

  @Override
  int match(List<HeapColumn> operands, int size, boolean wanted, int[] rowsOut) {
    int[] ids = new int[size];
    members.find(operands, size, ids);
    int flip = wanted ? 1 : 0;
    int count = 0;
    for (int row = 0; row < size; row++) {
      rowsOut[count] = row;
      count += (ids[row] >>> 31) ^ flip;
    }
    return count;
  }
}
