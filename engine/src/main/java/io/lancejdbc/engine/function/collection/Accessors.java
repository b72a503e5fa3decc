package io.lancejdbc.engine.function.collection;

import static io.lancejdbc.engine.expr.Kernels.rowWise;
import static io.lancejdbc.engine.function.FunctionInfo.Category.OTHER;
import static io.lancejdbc.engine.function.collection.ArrayTyping.Role.LIST;
import static io.lancejdbc.engine.function.collection.ArrayTyping.Role.NUMBER;
import static io.lancejdbc.engine.type.DataType.BIGINT;
import static io.lancejdbc.engine.type.DataType.INTEGER;
import static io.lancejdbc.engine.type.DataType.VARCHAR;
import static java.util.Objects.requireNonNull;

import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.function.FunctionRegistry;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.function.Invocation;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.Names;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.engine.type.StructField;
import io.lancejdbc.engine.type.TypeKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the parts and the size of arrays, structs and maps. */
final class Accessors {
  private Accessors() {}

  static void register(FunctionRegistry registry) {
    registry
        .define("item", OTHER)
        .resolver(
            "array, index; map, key; or struct, 'field'", invocation -> item(invocation, false))
        .expects(Accessors::expectedKey);
    registry
        .define("element_at", OTHER, "array_extract", "list_extract", "list_element")
        .resolver("array, index; or map, key", invocation -> item(invocation, true))
        .expects(Accessors::expectedKey);
    registry.define("field", OTHER, "struct_extract").resolver("struct, 'field'", Accessors::field);
    registry
        .define("cardinality", OTHER, "array_size", "size")
        .resolver("array or map", Accessors::cardinality);
    ArrayTyping.define(
        registry.define("array_length", OTHER, "list_length", "array_upper"),
        1,
        List.of(LIST, NUMBER),
        element -> INTEGER,
        Accessors::length);
    ArrayTyping.define(
        registry.define("array_slice", OTHER, "list_slice"),
        2,
        List.of(LIST, NUMBER, NUMBER),
        DataType::array,
        rowWise(Accessors::slice));
  }

  static String fieldName(Invocation invocation, int index) {
    if (invocation.argument(index) instanceof Constant constant
        && constant.value() instanceof String name) {
      return name;
    }
    throw SqlState.TYPE_MISMATCH.error("The name of a struct's field must be a string literal");
  }

  private static @Nullable DataType expectedKey(List<@Nullable DataType> types, int position) {
    DataType container = types.get(0);
    if (position == 0 || container == null) {
      return null;
    }
    return switch (container.kind()) {
      case MAP -> container.fields().get(0).type();
      case JSON -> VARCHAR;
      default -> BIGINT;
    };
  }

  private static Expression item(Invocation invocation, boolean fromEnd) {
    invocation.requireCount(2, 2);
    return switch (invocation.type(0).kind()) {
      case STRUCT, NULL -> Functions.call("field", invocation.arguments());
      case JSON -> Functions.call("json_get", invocation.arguments());
      case MAP -> MapFunctions.lookUp(invocation, false);
      default -> {
        invocation.require(invocation.type(0).isList());
        yield ArrayTyping.call(
            invocation,
            List.of(LIST, NUMBER),
            element -> element,
            rowWise(
                values -> {
                  List<?> list = (List<?>) values[0];
                  long index = fromEnd ? position(list, (long) values[1]) : (long) values[1];
                  return index < 1 || index > list.size() ? null : list.get((int) index - 1);
                }));
      }
    };
  }

  private static long position(List<?> list, long index) {
    return index < 0 ? list.size() + 1L + index : index;
  }

  private static Expression field(Invocation invocation) {
    invocation.requireCount(2, 2);
    DataType type = invocation.type(0);
    if (type.kind() == TypeKind.NULL) {
      return Constant.NULL;
    }
    if (type.kind() == TypeKind.MAP || type.kind() == TypeKind.JSON) {
      return Functions.call("item", invocation.arguments());
    }
    if (type.kind() != TypeKind.STRUCT) {
      throw SqlState.TYPE_MISMATCH.error(
          "Cannot read the field "
              + SqlText.name(fieldName(invocation, 1))
              + " of "
              + type
              + ", which is no struct");
    }
    StructField field =
        invocation.argument(1) instanceof Constant constant
                && constant.value() instanceof Long number
                && number >= 1
                && number <= type.fields().size()
            ? type.fields().get(number.intValue() - 1)
            : findField(type, fieldName(invocation, 1));
    return invocation.call(
        field.type(),
        List.of(invocation.argument(0), Constant.of(field.name())),
        (call, context) -> {
          DataType struct = call.argument(0).type();
          int index = struct.fields().indexOf(findField(struct, field.name()));
          return rowWise(call, context, values -> ((List<?>) values[0]).get(index));
        });
  }

  private static StructField findField(DataType struct, String name) {
    List<StructField> found = Names.matching(name, struct.fields(), StructField::name);
    if (found.isEmpty()) {
      throw SqlState.NO_SUCH_COLUMN.error(
          "Field " + SqlText.name(name) + " does not exist in " + struct);
    }
    if (found.size() > 1) {
      throw SqlState.AMBIGUOUS_COLUMN.error(
          "Field "
              + SqlText.name(name)
              + " is ambiguous in "
              + struct
              + "; write it in its exact case");
    }
    return found.get(0);
  }

  private static Expression cardinality(Invocation invocation) {
    invocation.requireCount(1, 1);
    DataType type = invocation.type(0);
    invocation.require(
        type.isList() || type.kind() == TypeKind.MAP || type.kind() == TypeKind.NULL);
    return invocation.call(
        INTEGER, invocation.arguments(), rowWise(values -> (long) ((List<?>) values[0]).size()));
  }

  private static Evaluator length(Call call, ExecutionContext context) {
    return rowWise(
        call,
        context,
        values -> {
          long dimension = values.length > 1 ? (long) values[1] : 1;
          DataType type = call.argument(0).type();
          List<?> list = (List<?>) values[0];
          for (long level = 1; level < dimension && list != null; level++) {
            type = type.element();
            list = type.isList() && !list.isEmpty() ? (List<?>) list.get(0) : null;
          }
          // PostgreSQL's form, which names a dimension, finds none in an empty array.
          boolean absent = list == null || dimension < 1 || (values.length > 1 && list.isEmpty());
          return absent ? null : (Object) (long) requireNonNull(list).size();
        });
  }

  private static Object slice(Object[] values) {
    List<?> list = (List<?>) values[0];
    long first = Math.max(1, position(list, (long) values[1]));
    long last =
        values.length > 2 ? Math.min(list.size(), position(list, (long) values[2])) : list.size();
    return first > last
        ? List.of()
        : BoxedValues.listOf(list.subList((int) first - 1, (int) last).toArray());
  }
}
