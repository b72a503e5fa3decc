package io.lancejdbc.engine.function.collection;

import static io.lancejdbc.engine.expr.Kernels.rowWise;
import static io.lancejdbc.engine.expr.Kernels.rowWiseWithNulls;
import static io.lancejdbc.engine.function.FunctionInfo.Category.OTHER;
import static io.lancejdbc.engine.function.collection.ArraySearches.comparing;
import static io.lancejdbc.engine.function.collection.ArraySearches.present;
import static io.lancejdbc.engine.function.collection.ArrayTyping.Role.LIST;
import static io.lancejdbc.engine.function.collection.ArrayTyping.Role.TEXT;
import static io.lancejdbc.engine.type.DataType.BIGINT;
import static io.lancejdbc.engine.type.DataType.DOUBLE;
import static io.lancejdbc.engine.type.DataType.VARCHAR;

import io.lancejdbc.engine.cast.Decimals;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.ResultSize;
import io.lancejdbc.engine.function.FunctionDefinition;
import io.lancejdbc.engine.function.FunctionRegistry;
import io.lancejdbc.engine.text.ValueText;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The functions that reduce an array to one value, skipping its NULLs. */
final class ArraySummaries {
  private ArraySummaries() {}

  static void register(FunctionRegistry registry) {
    ArrayTyping.define(
        registry.define("array_to_string", OTHER, "array_join", "list_to_string"),
        2,
        List.of(LIST, TEXT, TEXT),
        element -> VARCHAR,
        ArraySummaries::join);
    define(
        registry.define("array_min", OTHER, "list_min"),
        element -> element,
        comparing(order -> rowWise(values -> present(values[0]).min(order).orElse(null))));
    define(
        registry.define("array_max", OTHER, "list_max"),
        element -> element,
        comparing(order -> rowWise(values -> present(values[0]).max(order).orElse(null))));
    define(
        registry.define("array_sum", OTHER, "list_sum"),
        ArraySummaries::sumType,
        (call, context) -> rowWise(call, context, values -> fit(sum(values[0]), call.type())));
    define(
        registry.define("array_avg", OTHER, "list_avg"),
        element -> {
          requireNumeric(element);
          return DOUBLE;
        },
        rowWise(values -> average(values[0])));
  }

  private static void define(
      FunctionDefinition definition,
      UnaryOperator<DataType> result,
      Call.Implementation implementation) {
    ArrayTyping.define(definition, 1, List.of(LIST), result, implementation);
  }

  private static Evaluator join(Call call, ExecutionContext context) {
    DataType element = call.argument(0).type().element();
    return rowWiseWithNulls(
        call,
        context,
        values -> {
          if (!(values[0] instanceof List<?> list) || !(values[1] instanceof String separator)) {
            return null;
          }
          new ResultSize(call.name()).add(list.size(), separator.length());
          StringJoiner text = new StringJoiner(separator);
          for (Object value : list) {
            if (value != null) {
              text.add(ValueText.format(value, element, context.settings().zone()));
            } else if (values.length > 2 && values[2] instanceof String nullText) {
              text.add(nullText);
            }
          }
          return text.toString();
        });
  }

  private static void requireNumeric(DataType element) {
    if (!element.isNumeric() && element.kind() != TypeKind.NULL) {
      throw SqlState.NO_SUCH_FUNCTION.error(
          "Cannot add up an array of " + element + "; cast it to an array of numbers");
    }
  }

  private static DataType sumType(DataType element) {
    requireNumeric(element);
    if (element.kind() == TypeKind.DECIMAL) {
      return Decimals.total(element);
    }
    return element.isFloating() ? DOUBLE : BIGINT;
  }

  /** Returns a Double for floating-point elements, and else an exact BigDecimal. */
  private static @Nullable Number sum(Object array) {
    List<?> numbers = present(array).toList();
    if (numbers.isEmpty()) {
      return null;
    }
    if (numbers.get(0) instanceof Double) {
      return numbers.stream().mapToDouble(Double.class::cast).reduce(0, Double::sum);
    }
    return numbers.stream()
        .map(
            number ->
                number instanceof Long whole ? BigDecimal.valueOf(whole) : (BigDecimal) number)
        .reduce(BigDecimal.ZERO, BigDecimal::add);
  }

  private static @Nullable Object fit(@Nullable Number sum, DataType type) {
    if (!(sum instanceof BigDecimal total)) {
      return sum;
    }
    BigDecimal exact = total.setScale(type.scale(), RoundingMode.HALF_UP);
    if (type.isInteger()
        ? exact.toBigInteger().bitLength() >= Long.SIZE
        : exact.precision() > type.precision()) {
      throw SqlState.NUMERIC_OVERFLOW.error("The sum of an array is out of range for " + type);
    }
    return type.isInteger() ? (Object) exact.longValue() : exact;
  }

  private static @Nullable Object average(Object array) {
    Number sum = sum(array);
    return sum == null ? null : sum.doubleValue() / present(array).count();
  }
}
