package io.lancejdbc.plan.validate;

import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.parser.Clauses;
import io.lancejdbc.parser.SqlExtension;
import io.lancejdbc.parser.Syntax;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's functions that return rows, each as UNNEST of an array or a map. */
final class SetFunctions {
  /** The type of a parameter that must be an array, for as long as it has no value. */
  static final DataType ANY_ARRAY = DataType.array(DataType.NULL);

  private SetFunctions() {}

  /** Returns the array or map that holds a call's rows, or null for another function. */
  static @Nullable SqlNode elements(String function, List<SqlNode> arguments) {
    String json = function.startsWith("jsonb_") ? "jsonb" : "json";
    return switch (withoutB(function)) {
      case "regexp_split_to_table" -> call("regexp_split_to_array", arguments);
      case "string_to_table" -> call("string_to_array", arguments);
      case "json_object_keys" -> call(json + "_keys", arguments);
      case "json_array_elements" -> call("json_elements", arguments);
      case "json_array_elements_text" -> call("json_elements_text", arguments);
      case "json_each" -> call(json + "_members", arguments);
      case "json_each_text" -> call(json + "_members_text", arguments);
      case "generate_subscripts" -> subscripts(arguments);
      default -> null;
    };
  }

  /** Returns the values of {@code generate_series} as an array. */
  static SqlNode series(List<SqlNode> arguments) {
    SqlNode rows = node(new Syntax.TableFunction("generate_series", arguments, false));
    return node(new Syntax.ArrayQuery(Clauses.select(List.of(Syntax.Star.ALL), rows)));
  }

  /** Also names the elements of a JSON array {@code value}, as PostgreSQL does. */
  static FromItem named(String function, String alias, FromItem rows) {
    if (!withoutB(function).startsWith("json_array_elements")) {
      return rows;
    }
    List<Field> fields = new ArrayList<>(rows.scope().fields());
    Field element = fields.get(0);
    fields.set(0, element.named("value"));
    fields.add(new Field(alias, element.value(), true, true, null));
    return new FromItem(rows.node(), Scope.of(alias, List.of(), fields));
  }

  private static SqlNode subscripts(List<SqlNode> arguments) {
    SqlNode one = node(new Syntax.Literal(Constant.of(1)));
    return series(List.of(one, call("array_length", arguments)));
  }

  private static String withoutB(String function) {
    return function.startsWith("jsonb_") ? "json" + function.substring("jsonb".length()) : function;
  }

  private static SqlNode call(String function, List<SqlNode> arguments) {
    return node(new Syntax.Operation(function, arguments));
  }

  private static SqlNode node(Syntax syntax) {
    return new SqlExtension(syntax, SqlParserPos.ZERO);
  }
}
