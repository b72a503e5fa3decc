package io.lancejdbc.engine.function.json;

import static io.lancejdbc.engine.expr.Kernels.rowWise;
import static io.lancejdbc.engine.expr.Kernels.rowWiseWithNulls;
import static io.lancejdbc.engine.function.FunctionInfo.Category.OTHER;
import static io.lancejdbc.engine.type.DataType.JSON;
import static io.lancejdbc.engine.type.DataType.VARCHAR;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.function.FunctionDefinition;
import io.lancejdbc.engine.function.FunctionRegistry;
import io.lancejdbc.engine.json.Json;
import io.lancejdbc.engine.json.JsonReader;
import io.lancejdbc.engine.json.JsonValues;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The functions that make JSON from SQL values. */
final class JsonConstructors {
  /** Builds a result from the arguments as JSON, where Java's null is SQL's NULL. */
  @FunctionalInterface
  private interface Builder {
    @Nullable Json build(List<@Nullable Json> arguments);
  }

  private JsonConstructors() {}

  static void register(FunctionRegistry registry) {
    define(
        registry.define("to_json", OTHER, "to_jsonb", "row_to_json", "array_to_json"),
        "value",
        count -> count == 1,
        arguments -> arguments.get(0));
    defineObject(
        registry.define("json_object", OTHER, "json_build_object", "jsonb_build_object"), true);
    defineObject(registry.define("json_object_absent", OTHER), false);
    defineArray(
        registry.define("json_array", OTHER, "json_build_array", "jsonb_build_array"), true);
    defineArray(registry.define("json_array_absent", OTHER), false);
    registry
        .define("json_concat", OTHER, "jsonb_concat")
        .overload(JSON, rowWise(JsonConstructors::concat), JSON, JSON);
  }

  /** Merges two objects. Any other pair makes one array, to which an array gives its elements. */
  private static String concat(Object[] documents) {
    Json left = JsonReader.parse((String) documents[0]);
    Json right = JsonReader.parse((String) documents[1]);
    if (left instanceof Json.Members first && right instanceof Json.Members second) {
      Map<String, Json> members = new LinkedHashMap<>(first.values());
      members.putAll(second.values());
      return new Json.Members(members).text();
    }
    List<Json> elements = new ArrayList<>();
    for (Json side : List.of(left, right)) {
      elements.addAll(side instanceof Json.Elements array ? array.values() : List.of(side));
    }
    return new Json.Elements(elements).text();
  }

  private static void defineObject(FunctionDefinition definition, boolean keepNulls) {
    define(
        definition,
        "key, value, ...",
        count -> count % 2 == 0,
        arguments -> object(arguments, keepNulls));
  }

  private static void defineArray(FunctionDefinition definition, boolean keepNulls) {
    define(
        definition,
        "value, ...",
        count -> true,
        arguments ->
            new Json.Elements(
                arguments.stream()
                    .filter(value -> keepNulls || value != null)
                    .map(value -> value == null ? Json.Literal.NULL : value)
                    .toList()));
  }

  static Json object(List<@Nullable Json> arguments, boolean keepNulls) {
    Map<String, Json> members = new LinkedHashMap<>();
    for (int i = 0; i < arguments.size(); i += 2) {
      Json key = arguments.get(i);
      String name = key == null ? null : key.unquoted();
      if (name == null) {
        throw SqlState.NULL_NOT_ALLOWED.error("The key of a JSON object must not be NULL");
      }
      Json value = arguments.get(i + 1);
      if (keepNulls || value != null) {
        members.put(name, value == null ? Json.Literal.NULL : value);
      }
    }
    return new Json.Members(members);
  }

  private static void define(
      FunctionDefinition definition, String parameters, IntPredicate arity, Builder builder) {
    definition
        .resolver(
            parameters,
            invocation -> {
              invocation.require(arity.test(invocation.count()));
              return invocation.call(
                  JSON, invocation.arguments(), (call, context) -> compile(call, context, builder));
            })
        .expects(VARCHAR);
  }

  private static Evaluator compile(Call call, ExecutionContext context, Builder builder) {
    ZoneId zone = context.settings().zone();
    return rowWiseWithNulls(
        call,
        context,
        values -> {
          List<@Nullable Json> arguments = new ArrayList<>(values.length);
          for (int i = 0; i < values.length; i++) {
            arguments.add(
                values[i] == null ? null : JsonValues.of(values[i], call.argument(i).type(), zone));
          }
          Json result = builder.build(arguments);
          return result == null ? null : result.text();
        });
  }
}
