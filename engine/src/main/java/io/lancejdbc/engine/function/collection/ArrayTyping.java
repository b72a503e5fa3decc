package io.lancejdbc.engine.function.collection;

import static io.lancejdbc.engine.type.DataType.BIGINT;
import static io.lancejdbc.engine.type.DataType.VARCHAR;

import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.cast.Coercion;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.function.FunctionDefinition;
import io.lancejdbc.engine.function.Invocation;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The type rules that the array functions share. */
final class ArrayTyping {
  /** What a function takes at one position. */
  enum Role {
    /** An array whose elements are cast to the common element type. */
    LIST,
    /** A value that is compared with elements, or becomes one. */
    ELEMENT,
    NUMBER,
    TEXT
  }

  private ArrayTyping() {}

  /**
   * Defines a function whose arrays and elements are cast to one element type.
   *
   * @param required how many of the roles a call must fill
   * @param result the result type for an element type
   */
  static void define(
      FunctionDefinition definition,
      int required,
      List<Role> roles,
      UnaryOperator<DataType> result,
      Call.Implementation implementation) {
    definition
        .resolver(
            describe(required, roles),
            invocation -> {
              invocation.requireCount(required, roles.size());
              return call(invocation, roles, result, implementation);
            })
        .expects((types, position) -> expected(roles, types, position));
  }

  static Call call(
      Invocation invocation,
      List<Role> roles,
      UnaryOperator<DataType> result,
      Call.Implementation implementation) {
    DataType element = elementType(invocation, roles);
    List<Expression> arguments = new ArrayList<>();
    for (int i = 0; i < invocation.count(); i++) {
      Expression argument = invocation.argument(i);
      arguments.add(
          switch (roles.get(i)) {
            case LIST ->
                argument.type().isList() && argument.type().element().equals(element)
                    ? argument
                    : Casts.cast(argument, DataType.array(element));
            case ELEMENT -> Casts.cast(argument, element);
            case NUMBER -> invocation.as(i, BIGINT);
            case TEXT -> invocation.as(i, VARCHAR);
          });
    }
    return invocation.call(result.apply(element), arguments, implementation);
  }

  /** Returns the common type of element types and other values. */
  static DataType common(String function, List<DataType> stored, List<Expression> values) {
    List<Expression> all = new ArrayList<>();
    stored.forEach(type -> all.add(new ColumnRef(0, type)));
    all.addAll(values);
    return all.isEmpty() ? DataType.NULL : Coercion.commonType(function, all);
  }

  static @Nullable DataType expected(
      List<Role> roles, List<@Nullable DataType> types, int position) {
    DataType element = VARCHAR;
    for (int i = Math.min(types.size(), roles.size()) - 1; i >= 0; i--) {
      DataType type = types.get(i);
      if (type != null && roles.get(i) == Role.LIST && type.isList()) {
        element = type.element();
      } else if (type != null && roles.get(i) == Role.ELEMENT) {
        element = type;
      }
    }
    return switch (roles.get(Math.min(position, roles.size() - 1))) {
      case LIST -> DataType.array(element);
      case ELEMENT -> element;
      case NUMBER -> BIGINT;
      case TEXT -> VARCHAR;
    };
  }

  private static DataType elementType(Invocation invocation, List<Role> roles) {
    List<DataType> stored = new ArrayList<>();
    List<Expression> values = new ArrayList<>();
    boolean textual = false;
    for (int i = 0; i < invocation.count(); i++) {
      DataType type = invocation.type(i);
      if (roles.get(i) == Role.ELEMENT) {
        values.add(invocation.argument(i));
      } else if (roles.get(i) == Role.LIST && type.isList()) {
        stored.add(type.element());
      } else if (roles.get(i) == Role.LIST && type.kind() != TypeKind.NULL) {
        invocation.require(Coercion.isUntypedText(invocation.argument(i)));
        textual = true;
      }
    }
    DataType element = common(invocation.name(), stored, values);
    return textual && element.kind() == TypeKind.NULL ? VARCHAR : element;
  }

  private static String describe(int required, List<Role> roles) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < roles.size(); i++) {
      text.append(i >= required ? " [, " : i > 0 ? ", " : "");
      text.append(
          roles.get(i) == Role.LIST ? "array" : roles.get(i).name().toLowerCase(Locale.ROOT));
    }
    return text + "]".repeat(roles.size() - required);
  }
}
