package io.lancejdbc.engine.function.collection;

import static io.lancejdbc.engine.expr.Kernels.rowWise;
import static io.lancejdbc.engine.expr.Kernels.rowWiseWithNulls;
import static io.lancejdbc.engine.function.FunctionInfo.Category.OTHER;
import static io.lancejdbc.engine.function.collection.ArraySearches.comparing;
import static io.lancejdbc.engine.function.collection.ArraySearches.elementOrder;
import static io.lancejdbc.engine.function.collection.ArraySearches.present;
import static io.lancejdbc.engine.function.collection.ArraySearches.setOf;
import static io.lancejdbc.engine.function.collection.ArrayTyping.Role.ELEMENT;
import static io.lancejdbc.engine.function.collection.ArrayTyping.Role.LIST;
import static io.lancejdbc.engine.function.collection.ArrayTyping.Role.TEXT;

import com.google.common.collect.Lists;
import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.ResultSize;
import io.lancejdbc.engine.function.FunctionDefinition;
import io.lancejdbc.engine.function.FunctionRegistry;
import io.lancejdbc.engine.function.Invocation;
import io.lancejdbc.engine.function.collection.ArrayTyping.Role;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.engine.type.TypeKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions that make an array from arrays. */
final class ArrayEdits {
  /** A reference, and a share of the box that it may have needed. */
  private static final int ELEMENT_BYTES = 16;

  private ArrayEdits() {}

  static void register(FunctionRegistry registry) {
    registry
        .define("array_concat", OTHER, "array_cat", "list_concat", "list_cat")
        .resolver(
            "array, ...",
            invocation -> {
              invocation.requireCount(1, Integer.MAX_VALUE);
              return ArrayTyping.call(
                  invocation,
                  Collections.nCopies(invocation.count(), LIST),
                  DataType::array,
                  rowWiseWithNulls(
                      values ->
                          Arrays.stream(values).allMatch(Objects::isNull) ? null : concat(values)));
            })
        .expects(
            (types, position) ->
                ArrayTyping.expected(Collections.nCopies(types.size(), LIST), types, position));
    define(
        registry.define("array_append", OTHER, "list_append"),
        rowWiseWithNulls(values -> concat(values[0], Collections.singletonList(values[1]))),
        LIST,
        ELEMENT);
    define(
        registry.define("array_prepend", OTHER, "list_prepend"),
        rowWiseWithNulls(values -> concat(Collections.singletonList(values[0]), values[1])),
        ELEMENT,
        LIST);
    define(
        registry.define("array_remove", OTHER, "list_remove"),
        comparing(order -> rowWiseWithNulls(values -> remove(values, order))),
        LIST,
        ELEMENT);
    define(
        registry.define("array_replace", OTHER, "list_replace"),
        comparing(order -> rowWiseWithNulls(values -> replace(values, order))),
        LIST,
        ELEMENT,
        ELEMENT);
    define(
        registry.define("array_compact", OTHER),
        rowWise(values -> present(values[0]).toList()),
        LIST);
    define(
        registry.define("array_distinct", OTHER, "list_distinct"),
        comparing(order -> rowWise(values -> distinct(present(values[0]), order))),
        LIST);
    define(
        registry.define("array_reverse", OTHER, "list_reverse"),
        rowWise(values -> BoxedValues.listOf(Lists.reverse((List<?>) values[0]).toArray())),
        LIST);
    defineSort(registry.define("array_sort", OTHER, "list_sort"), "asc");
    defineSort(registry.define("array_reverse_sort", OTHER, "list_reverse_sort"), "desc");
    registerSets(registry);
    registry.define("flatten", OTHER).resolver("array of arrays", ArrayEdits::flatten);
  }

  private static void registerSets(FunctionRegistry registry) {
    define(
        registry.define("array_union", OTHER),
        comparing(
            order ->
                rowWise(
                    values ->
                        distinct(Stream.concat(present(values[0]), present(values[1])), order))),
        LIST,
        LIST);
    define(
        registry.define("array_intersect", OTHER, "list_intersect"),
        comparing(
            order ->
                rowWise(
                    values ->
                        distinct(
                            present(values[0]).filter(setOf(values[1], order)::contains), order))),
        LIST,
        LIST);
    define(
        registry.define("array_except", OTHER),
        comparing(
            order ->
                rowWise(
                    values ->
                        distinct(
                            present(values[0])
                                .filter(Predicate.not(setOf(values[1], order)::contains)),
                            order))),
        LIST,
        LIST);
  }

  private static void define(
      FunctionDefinition definition, Call.Implementation implementation, Role... roles) {
    ArrayTyping.define(definition, roles.length, List.of(roles), DataType::array, implementation);
  }

  /** Joins arrays, of which those that are NULL count as empty. */
  private static List<?> concat(@Nullable Object... arrays) {
    List<@Nullable Object> joined = new ArrayList<>();
    ResultSize size = new ResultSize("array_concat");
    for (Object array : arrays) {
      if (array instanceof List<?> list) {
        size.add(list.size(), ELEMENT_BYTES);
        joined.addAll(list);
      }
    }
    return Collections.unmodifiableList(joined);
  }

  private static @Nullable Object remove(
      @Nullable Object[] values, Comparator<@Nullable Object> order) {
    return values[0] instanceof List<?> list
        ? list.stream().filter(element -> order.compare(element, values[1]) != 0).toList()
        : null;
  }

  private static @Nullable Object replace(
      @Nullable Object[] values, Comparator<@Nullable Object> order) {
    return values[0] instanceof List<?> list
        ? list.stream()
            .map(element -> order.compare(element, values[1]) == 0 ? values[2] : element)
            .toList()
        : null;
  }

  private static List<?> distinct(Stream<?> elements, Comparator<@Nullable Object> order) {
    return elements.filter(setOf(List.of(), order)::add).toList();
  }

  private static void defineSort(FunctionDefinition definition, String order) {
    ArrayTyping.define(
        definition,
        1,
        order.equals("asc") ? List.of(LIST, TEXT, TEXT) : List.of(LIST),
        DataType::array,
        (call, context) -> {
          Comparator<@Nullable Object> ascending = elementOrder(call);
          return rowWise(
              call, context, values -> sort(values, ascending, order, context.cancellation()));
        });
  }

  private static Object sort(
      Object[] values,
      Comparator<@Nullable Object> ascending,
      String defaultOrder,
      Cancellation cancellation) {
    Comparator<Object> order =
        (left, right) -> {
          cancellation.check();
          return ascending.compare(left, right);
        };
    if (isSecond(values.length > 1 ? values[1] : defaultOrder, "asc", "desc")) {
      order = order.reversed();
    }
    boolean nullsFirst = values.length > 2 && isSecond(values[2], "nulls last", "nulls first");
    return ((List<?>) values[0])
        .stream()
            .sorted(nullsFirst ? Comparator.nullsFirst(order) : Comparator.nullsLast(order))
            .toList();
  }

  private static boolean isSecond(Object option, String first, String second) {
    String text = (String) option;
    if (!text.equalsIgnoreCase(first) && !text.equalsIgnoreCase(second)) {
      throw SqlState.INVALID_ARGUMENT.error(
          "Unknown order " + SqlText.string(text) + "; use '" + first + "' or '" + second + "'");
    }
    return text.equalsIgnoreCase(second);
  }

  private static Expression flatten(Invocation invocation) {
    invocation.requireCount(1, 1);
    return ArrayTyping.call(
        invocation,
        List.of(LIST),
        element -> {
          invocation.require(element.isList() || element.kind() == TypeKind.NULL);
          return DataType.array(element.isList() ? element.element() : element);
        },
        rowWise(values -> concat(((List<?>) values[0]).toArray())));
  }
}
