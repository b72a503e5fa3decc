package io.lancejdbc.engine.function.collection;

import static io.lancejdbc.engine.expr.Kernels.rowWiseWithNulls;
import static io.lancejdbc.engine.function.FunctionInfo.Category.OTHER;
import static io.lancejdbc.engine.type.DataType.VARCHAR;

import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.function.FunctionRegistry;
import io.lancejdbc.engine.function.Invocation;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.engine.type.StructField;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/** Builds arrays and structs from their parts. */
final class Constructors {
  private static final Call.Implementation COLLECT = rowWiseWithNulls(BoxedValues::listOf);

  private Constructors() {}

  static void register(FunctionRegistry registry) {
    registry
        .define("array", OTHER, "list_value", "make_array", "array_value")
        .resolver("element, ...", Constructors::array)
        .expects(
            (types, position) ->
                types.stream().filter(Objects::nonNull).findFirst().orElse(VARCHAR));
    registry
        .define("row", OTHER, "struct")
        .resolver("value, ...", Constructors::row)
        .expects(VARCHAR);
    registry
        .define("named_struct", OTHER)
        .resolver("'name', value, ...", Constructors::namedStruct)
        .expects(VARCHAR);
  }

  private static Expression array(Invocation invocation) {
    DataType element = ArrayTyping.common("ARRAY", List.of(), invocation.arguments());
    return invocation.call(
        DataType.array(element),
        invocation.arguments().stream().map(value -> Casts.implicit(value, element)).toList(),
        COLLECT);
  }

  private static Expression row(Invocation invocation) {
    invocation.requireCount(1, Integer.MAX_VALUE);
    List<StructField> fields = new ArrayList<>();
    for (int i = 0; i < invocation.count(); i++) {
      fields.add(StructField.unnamed(i, invocation.type(i)));
    }
    return invocation.call(DataType.struct(fields), invocation.arguments(), COLLECT);
  }

  private static Expression namedStruct(Invocation invocation) {
    invocation.require(invocation.count() > 0 && invocation.count() % 2 == 0);
    List<StructField> fields = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (int i = 0; i < invocation.count(); i += 2) {
      String name = Accessors.fieldName(invocation, i);
      if (!names.add(name)) {
        throw SqlState.DUPLICATE_COLUMN.error(
            "A struct cannot have two fields named " + SqlText.name(name));
      }
      fields.add(new StructField(name, invocation.type(i + 1)));
    }
    return invocation.call(
        DataType.struct(fields),
        invocation.arguments(),
        rowWiseWithNulls(
            values ->
                IntStream.range(0, values.length / 2).mapToObj(i -> values[2 * i + 1]).toList()));
  }
}
