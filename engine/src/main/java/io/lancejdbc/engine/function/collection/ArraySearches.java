package io.lancejdbc.engine.function.collection;

import static io.lancejdbc.engine.expr.Kernels.rowWise;
import static io.lancejdbc.engine.expr.Kernels.rowWiseWithNulls;
import static io.lancejdbc.engine.function.FunctionInfo.Category.OTHER;
import static io.lancejdbc.engine.function.collection.ArrayTyping.Role.ELEMENT;
import static io.lancejdbc.engine.function.collection.ArrayTyping.Role.LIST;
import static io.lancejdbc.engine.function.collection.ArrayTyping.Role.NUMBER;
import static io.lancejdbc.engine.type.DataType.BOOLEAN;
import static io.lancejdbc.engine.type.DataType.INTEGER;

import io.lancejdbc.engine.column.SortKeys;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.Kernels;
import io.lancejdbc.engine.function.FunctionDefinition;
import io.lancejdbc.engine.function.FunctionRegistry;
import io.lancejdbc.engine.type.DataType;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks for values in arrays. */
final class ArraySearches {
  private ArraySearches() {}

  static void register(FunctionRegistry registry) {
    defineTest(registry.define("array_contains", OTHER), ELEMENT, ArraySearches::equalsAny);
    defineTest(
        registry.define("list_contains", OTHER, "array_has", "list_has"),
        ELEMENT,
        comparing(
            order -> rowWise(values -> indexOf((List<?>) values[0], values[1], 0, order) >= 0)));
    defineTest(
        registry.define("array_has_any", OTHER, "list_has_any", "arrays_overlap"),
        LIST,
        comparing(
            order ->
                rowWise(values -> present(values[1]).anyMatch(setOf(values[0], order)::contains))));
    defineTest(
        registry.define("array_has_all", OTHER, "list_has_all"),
        LIST,
        comparing(
            order ->
                rowWise(values -> present(values[1]).allMatch(setOf(values[0], order)::contains))));
    ArrayTyping.define(
        registry.define("array_position", OTHER, "list_position", "array_indexof", "list_indexof"),
        2,
        List.of(LIST, ELEMENT, NUMBER),
        element -> INTEGER,
        comparing(order -> rowWiseWithNulls(values -> position(values, order))));
    ArrayTyping.define(
        registry.define("array_positions", OTHER),
        2,
        List.of(LIST, ELEMENT),
        element -> DataType.array(INTEGER),
        comparing(order -> rowWiseWithNulls(values -> positions(values, order))));
  }

  /** Gives an implementation the order of the elements of its first argument. */
  static Call.Implementation comparing(
      Function<Comparator<@Nullable Object>, Call.Implementation> implementation) {
    return (call, context) -> implementation.apply(elementOrder(call)).compile(call, context);
  }

  static Comparator<@Nullable Object> elementOrder(Call call) {
    return SortKeys.order(call.argument(0).type().element());
  }

  /** Returns the index of the first equal element from an index on, or -1. NULL finds NULL. */
  static int indexOf(
      List<?> list, @Nullable Object value, int from, Comparator<@Nullable Object> order) {
    for (int i = from; i < list.size(); i++) {
      if (order.compare(list.get(i), value) == 0) {
        return i;
      }
    }
    return -1;
  }

  /** Returns the elements as a set with SQL's equality, in which NULL equals NULL. */
  static Set<@Nullable Object> setOf(Object array, Comparator<@Nullable Object> order) {
    Set<@Nullable Object> set = new TreeSet<>(order);
    set.addAll((List<?>) array);
    return set;
  }

  /** Returns the elements of an array that are not NULL. */
  static Stream<?> present(Object array) {
    return ((List<?>) array).stream().filter(Objects::nonNull);
  }

  private static void defineTest(
      FunctionDefinition definition, ArrayTyping.Role second, Call.Implementation test) {
    ArrayTyping.define(definition, 2, List.of(LIST, second), element -> BOOLEAN, test);
  }

  /** Compiles {@code value = ANY (array)}, with its three truth values. */
  private static Evaluator equalsAny(Call call, ExecutionContext context) {
    Comparator<@Nullable Object> order = elementOrder(call);
    Set<@Nullable Object> fixed =
        Kernels.constant(call, 0) instanceof List<?> list ? setOf(list, order) : null;
    return rowWiseWithNulls(
        call,
        context,
        values -> {
          List<?> list = (List<?>) values[0];
          if (list != null && list.isEmpty()) {
            return false;
          }
          if (list == null || values[1] == null) {
            return null;
          }
          if (holds(list, fixed, values[1], order)) {
            return true;
          }
          return holds(list, fixed, null, order) ? null : false;
        });
  }

  private static boolean holds(
      List<?> list,
      @Nullable Set<@Nullable Object> fixed,
      @Nullable Object value,
      Comparator<@Nullable Object> order) {
    return fixed == null ? indexOf(list, value, 0, order) >= 0 : fixed.contains(value);
  }

  private static @Nullable Object position(
      @Nullable Object[] values, Comparator<@Nullable Object> order) {
    Long start = values.length > 2 ? (Long) values[2] : Long.valueOf(1);
    if (!(values[0] instanceof List<?> list) || start == null || start > list.size()) {
      return null;
    }
    int index = indexOf(list, values[1], (int) Math.max(1, start) - 1, order);
    return index < 0 ? null : (Object) (index + 1L);
  }

  private static @Nullable Object positions(
      @Nullable Object[] values, Comparator<@Nullable Object> order) {
    if (!(values[0] instanceof List<?> list)) {
      return null;
    }
    return IntStream.range(0, list.size())
        .filter(i -> order.compare(list.get(i), values[1]) == 0)
        .mapToObj(i -> i + 1L)
        .toList();
  }
}
