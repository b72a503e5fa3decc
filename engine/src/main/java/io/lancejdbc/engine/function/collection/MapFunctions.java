package io.lancejdbc.engine.function.collection;

import static io.lancejdbc.engine.expr.Kernels.rowWise;
import static io.lancejdbc.engine.expr.Kernels.rowWiseWithNulls;
import static io.lancejdbc.engine.function.FunctionInfo.Category.OTHER;
import static io.lancejdbc.engine.type.DataType.BOOLEAN;
import static io.lancejdbc.engine.type.DataType.VARCHAR;

import com.google.common.collect.Lists;
import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.engine.column.SortKeys;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.function.FunctionRegistry;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.function.Invocation;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Builds and reads maps, whose keys are distinct and never NULL. */
final class MapFunctions {
  private MapFunctions() {}

  static void register(FunctionRegistry registry) {
    registry
        .define("map", OTHER)
        .resolver("key, value, ...; or keys, values", MapFunctions::map)
        .expects(VARCHAR);
    registry
        .define("$map", OTHER)
        .resolver("key, value, ...", MapFunctions::fromPairs)
        .expects(VARCHAR);
    registry.define("map_from_arrays", OTHER).resolver("keys, values", MapFunctions::fromArrays);
    registry
        .define("map_from_entries", OTHER)
        .resolver("array of structs", MapFunctions::fromEntries);
    registry.define("map_keys", OTHER).resolver("map", invocation -> side(invocation, 0));
    registry.define("map_values", OTHER).resolver("map", invocation -> side(invocation, 1));
    registry
        .define("map_entries", OTHER)
        .resolver(
            "map",
            invocation -> {
              Expression map = mapArgument(invocation, 1);
              return invocation.call(
                  DataType.array(map.type().element()), List.of(map), rowWise(values -> values[0]));
            });
    registry
        .define("map_contains", OTHER, "map_contains_key")
        .resolver("map, key", invocation -> lookUp(invocation, true))
        .expects(CollectionFunctions::elementBeside);
  }

  /** Types a search for a key, which gives either whether it is there or its value. */
  static Expression lookUp(Invocation invocation, boolean presence) {
    Expression map = mapArgument(invocation, 2);
    DataType storedKey = map.type().fields().get(0).type();
    DataType value = map.type().fields().get(1).type();
    DataType key =
        ArrayTyping.common("a map's key", List.of(storedKey), List.of(invocation.argument(1)));
    Comparator<@Nullable Object> order = SortKeys.order(key);
    return invocation.call(
        presence ? BOOLEAN : value,
        List.of(Casts.cast(map, DataType.map(key, value)), Casts.cast(invocation.argument(1), key)),
        rowWise(
            values -> {
              for (Object entry : (List<?>) values[0]) {
                List<?> pair = (List<?>) entry;
                if (order.compare(pair.get(0), values[1]) == 0) {
                  return presence ? true : pair.get(1);
                }
              }
              return presence ? false : null;
            }));
  }

  private static Expression mapArgument(Invocation invocation, int count) {
    invocation.requireCount(count, count);
    if (invocation.type(0).kind() == TypeKind.NULL) {
      return new Constant(null, DataType.map(DataType.NULL, DataType.NULL));
    }
    invocation.require(invocation.type(0).kind() == TypeKind.MAP);
    return invocation.argument(0);
  }

  private static Expression side(Invocation invocation, int side) {
    Expression map = mapArgument(invocation, 1);
    return invocation.call(
        DataType.array(map.type().fields().get(side).type()),
        List.of(map),
        rowWise(
            values ->
                ((List<?>) values[0]).stream().map(entry -> ((List<?>) entry).get(side)).toList()));
  }

  private static Expression map(Invocation invocation) {
    return invocation.count() == 2 && invocation.type(0).isList() && invocation.type(1).isList()
        ? Functions.call("map_from_arrays", invocation.arguments())
        : fromPairs(invocation);
  }

  private static Expression fromPairs(Invocation invocation) {
    invocation.require(invocation.count() % 2 == 0);
    List<List<Expression>> pairs = Lists.partition(invocation.arguments(), 2);
    DataType key =
        ArrayTyping.common(
            "a map's keys", List.of(), pairs.stream().map(pair -> pair.get(0)).toList());
    DataType value =
        ArrayTyping.common(
            "a map's values", List.of(), pairs.stream().map(pair -> pair.get(1)).toList());
    List<Expression> arguments = new ArrayList<>();
    for (List<Expression> pair : pairs) {
      arguments.add(Casts.implicit(pair.get(0), key));
      arguments.add(Casts.implicit(pair.get(1), value));
    }
    return invocation.call(
        DataType.map(key, value),
        arguments,
        rowWiseWithNulls(values -> checked(Lists.partition(BoxedValues.listOf(values), 2), key)));
  }

  private static Expression fromArrays(Invocation invocation) {
    invocation.require(
        invocation.count() == 2 && invocation.type(0).isList() && invocation.type(1).isList());
    DataType key = invocation.type(0).element();
    return invocation.call(
        DataType.map(key, invocation.type(1).element()),
        invocation.arguments(),
        rowWise(values -> zip((List<?>) values[0], (List<?>) values[1], key)));
  }

  private static List<?> zip(List<?> keys, List<?> values, DataType keyType) {
    if (keys.size() != values.size()) {
      throw SqlState.INVALID_ARGUMENT.error(
          "A map needs as many values as keys, not " + values.size() + " for " + keys.size());
    }
    return checked(
        IntStream.range(0, keys.size())
            .mapToObj(i -> BoxedValues.listOf(keys.get(i), values.get(i)))
            .toList(),
        keyType);
  }

  private static Expression fromEntries(Invocation invocation) {
    invocation.require(invocation.count() == 1 && invocation.type(0).isList());
    DataType entry = invocation.type(0).element();
    invocation.require(entry.kind() == TypeKind.STRUCT && entry.fields().size() == 2);
    DataType key = entry.fields().get(0).type();
    return invocation.call(
        DataType.map(key, entry.fields().get(1).type()),
        invocation.arguments(),
        rowWise(values -> checked((List<?>) values[0], key)));
  }

  private static List<?> checked(List<?> entries, DataType keyType) {
    Set<@Nullable Object> keys = ArraySearches.setOf(List.of(), SortKeys.order(keyType));
    for (Object entry : entries) {
      Object key = entry == null ? null : ((List<?>) entry).get(0);
      if (key == null) {
        throw SqlState.NULL_NOT_ALLOWED.error("The key of a map must not be NULL");
      }
      if (!keys.add(key)) {
        throw SqlState.INVALID_ARGUMENT.error("A map cannot have the same key twice");
      }
    }
    return List.copyOf(entries);
  }
}
