package io.lancejdbc.engine.function.string;

import static io.lancejdbc.engine.function.FunctionInfo.Category.STRING;
import static io.lancejdbc.engine.type.DataType.VARBINARY;
import static io.lancejdbc.engine.type.DataType.VARCHAR;

import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.cast.Coercion;
import io.lancejdbc.engine.column.BytesColumn;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Kernels;
import io.lancejdbc.engine.expr.ResultSize;
import io.lancejdbc.engine.function.FunctionRegistry;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.function.Invocation;
import io.lancejdbc.engine.function.collection.CollectionFunctions;
import io.lancejdbc.engine.function.json.JsonOperands;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Joins values end to end. */
final class ConcatFunctions {
  private enum Mode {
    NULL_IF_ANY_NULL,
    SKIP_NULLS,
    SEPARATED
  }

  private ConcatFunctions() {}

  static void register(FunctionRegistry registry) {
    registry
        .define("||", STRING)
        .resolver(
            "text, any value; two binary values; two JSON values; or arrays",
            ConcatFunctions::operator)
        .expects(ConcatFunctions::expectedOperand);
    registry
        .define("concat", STRING)
        .resolver("value, ...", ConcatFunctions::concat)
        .expects(VARCHAR);
    registry
        .define("concat_ws", STRING)
        .resolver("separator, value, ...", ConcatFunctions::separated)
        .expects(VARCHAR);
  }

  private static DataType expectedOperand(List<@Nullable DataType> types, int position) {
    for (DataType type : types) {
      if (type != null && type.isList()) {
        return DataType.array(type.element());
      }
      if (type != null && type.isBinary()) {
        return VARBINARY;
      }
    }
    return types.stream().anyMatch(DataType.JSON::equals) ? DataType.JSON : VARCHAR;
  }

  private static Expression operator(Invocation invocation) {
    invocation.requireCount(2, 2);
    if (invocation.arguments().stream().allMatch(side -> side.type().kind() == TypeKind.VECTOR)) {
      return Functions.call("vector_concat", invocation.arguments());
    }
    if (invocation.type(0).isList() || invocation.type(1).isList()) {
      return CollectionFunctions.concatenate(invocation.argument(0), invocation.argument(1));
    }
    if (JsonOperands.areMerged(invocation.argument(0), invocation.argument(1))) {
      return Functions.call(
          "json_concat",
          Casts.cast(invocation.argument(0), DataType.JSON),
          Casts.cast(invocation.argument(1), DataType.JSON));
    }
    return join(invocation, Mode.NULL_IF_ANY_NULL);
  }

  private static Expression concat(Invocation invocation) {
    invocation.requireCount(1, Integer.MAX_VALUE);
    if (invocation.arguments().stream().allMatch(argument -> argument.type().isList())) {
      return Functions.call("array_concat", invocation.arguments());
    }
    return join(invocation, Mode.SKIP_NULLS);
  }

  private static Expression separated(Invocation invocation) {
    invocation.requireCount(2, Integer.MAX_VALUE);
    return join(invocation, Mode.SEPARATED);
  }

  private static Expression join(Invocation invocation, Mode mode) {
    List<Expression> written = invocation.arguments();
    boolean binary =
        written.stream().anyMatch(argument -> argument.type().isBinary())
            && written.stream()
                .allMatch(
                    argument ->
                        argument.type().isBinary() || Coercion.isImplicit(argument, VARBINARY));
    DataType type = binary ? VARBINARY : VARCHAR;
    return invocation.call(
        type,
        written.stream().map(argument -> Casts.cast(argument, type)).toList(),
        (call, context) ->
            Kernels.columnWise(call, context, (columns, size) -> join(call, columns, size, mode)));
  }

  private static Column join(Call call, List<HeapColumn> columns, int size, Mode mode) {
    BytesColumn separator = mode == Mode.SEPARATED ? columns.get(0).bytes() : null;
    BytesColumn[] parts =
        columns.subList(separator == null ? 0 : 1, columns.size()).toArray(new BytesColumn[0]);
    boolean[] nulls =
        switch (mode) {
          case NULL_IF_ANY_NULL -> Kernels.anyNull(columns, size);
          case SKIP_NULLS -> null;
          case SEPARATED -> columns.get(0).nulls();
        };
    long capacity = separator == null ? 0 : (parts.length - 1) * totalLength(separator);
    for (BytesColumn part : parts) {
      capacity += totalLength(part);
    }
    new ResultSize(call.name()).add(capacity, 1);
    byte[] data = new byte[(int) capacity];
    int[] starts = new int[size];
    int[] lengths = new int[size];
    int used = 0;
    for (int row = 0; row < size; row++) {
      if (nulls != null && nulls[row]) {
        continue;
      }
      starts[row] = used;
      boolean first = true;
      for (BytesColumn part : parts) {
        if (!part.isNull(row)) {
          if (separator != null && !first) {
            used = copy(separator, row, data, used);
          }
          used = copy(part, row, data, used);
          first = false;
        }
      }
      lengths[row] = used - starts[row];
    }
    return new BytesColumn(call.type(), size, data, starts, lengths, nulls);
  }

  private static long totalLength(BytesColumn column) {
    long total = 0;
    int[] lengths = column.lengths();
    for (int row = 0; row < column.size(); row++) {
      total += lengths[row];
    }
    return total;
  }

  private static int copy(BytesColumn source, int row, byte[] target, int offset) {
    int length = source.lengths()[row];
    System.arraycopy(source.data(), source.starts()[row], target, offset, length);
    return offset + length;
  }
}
