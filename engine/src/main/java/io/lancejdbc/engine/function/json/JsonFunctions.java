package io.lancejdbc.engine.function.json;

import static io.lancejdbc.engine.expr.Kernels.rowWise;
import static io.lancejdbc.engine.function.FunctionInfo.Category.OTHER;
import static io.lancejdbc.engine.type.DataType.BIGINT;
import static io.lancejdbc.engine.type.DataType.BOOLEAN;
import static io.lancejdbc.engine.type.DataType.INTEGER;
import static io.lancejdbc.engine.type.DataType.JSON;
import static io.lancejdbc.engine.type.DataType.VARCHAR;

import com.google.common.collect.Lists;
import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.ResultSize;
import io.lancejdbc.engine.function.FunctionDefinition;
import io.lancejdbc.engine.function.FunctionRegistry;
import io.lancejdbc.engine.function.LastResult;
import io.lancejdbc.engine.json.Json;
import io.lancejdbc.engine.json.JsonReader;
import io.lancejdbc.engine.type.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Registers the functions that read JSON, from the JSON type or from text. */
public final class JsonFunctions {
  static final DataType TEXTS = DataType.array(VARCHAR);

  /** Computes a result from what a path finds. */
  @FunctionalInterface
  private interface PathFunction {
    @Nullable Object apply(List<Json> found, JsonPath path, Object[] arguments);
  }

  /** Computes a result from one JSON value. */
  @FunctionalInterface
  private interface ValueFunction {
    @Nullable Object apply(Json value);
  }

  private JsonFunctions() {}

  public static void register(FunctionRegistry registry) {
    defineGet(registry.define("json_get", OTHER), JSON, Json::text);
    defineGet(registry.define("json_get_text", OTHER), VARCHAR, Json::unquoted);
    defineExtract(registry.define("json_extract", OTHER), JSON, Json::text);
    defineExtract(
        registry.define("json_extract_string", OTHER, "json_extract_scalar", "get_json_object"),
        VARCHAR,
        Json::unquoted);
    defineKeyPath(
        registry.define("json_extract_path", OTHER, "jsonb_extract_path"), JSON, Json::text);
    defineKeyPath(
        registry.define("json_extract_path_text", OTHER, "jsonb_extract_path_text"),
        VARCHAR,
        Json::unquoted);
    definePathArray(registry.define("json_get_path", OTHER), JSON, Json::text);
    definePathArray(registry.define("json_get_path_text", OTHER), VARCHAR, Json::unquoted);
    defineInspection(
        registry.define("json_typeof", OTHER, "jsonb_typeof", "json_type"),
        VARCHAR,
        Json::typeName);
    defineInspection(
        registry.define("json_array_length", OTHER, "jsonb_array_length"),
        INTEGER,
        value ->
            value instanceof Json.Elements array ? (Object) (long) array.values().size() : null);
    defineElements(registry.define("json_elements", OTHER), JSON, Json::text);
    defineElements(registry.define("json_elements_text", OTHER), VARCHAR, Json::unquoted);
    defineMembers(registry, "json", members -> members);
    defineMembers(registry, "jsonb", JsonLayout::sorted);
    overload(
        registry.define("jsonb_pretty", OTHER, "json_pretty"),
        VARCHAR,
        ResultSize.limited(
            (values, size) -> JsonLayout.pretty(JsonReader.parse((String) values[0]), size)));
    defineInspection(registry.define("json_unquote", OTHER), VARCHAR, Json::unquoted);
    defineInspection(registry.define("json", OTHER, "parse_json"), JSON, Json::text);
    Call.Implementation valid = rowWise(values -> isJson(values[0], "value"));
    overload(registry.define("json_valid", OTHER), BOOLEAN, valid);
    FunctionDefinition isJson = registry.define("is_json", OTHER);
    overload(isJson, BOOLEAN, valid);
    overload(isJson, BOOLEAN, rowWise(values -> isJson(values[0], values[1])), VARCHAR);
    registerStandard(registry);
    JsonConstructors.register(registry);
    TextObjects.register(registry);
    JsonSearches.register(registry);
    JsonEdits.register(registry);
  }

  /**
   * Registers the standard's functions, whose paths are lax and which find nothing in invalid JSON.
   */
  private static void registerStandard(FunctionRegistry registry) {
    overload(
        registry.define("json_exists", OTHER),
        BOOLEAN,
        atPath(true, (found, path, values) -> !found.isEmpty()),
        VARCHAR);
    overload(
        registry.define("json_value", OTHER),
        VARCHAR,
        atPath(
            true,
            (found, path, values) ->
                found.size() == 1 && found.get(0).isScalar() ? found.get(0).unquoted() : null),
        VARCHAR);
    FunctionDefinition query = registry.define("json_query", OTHER);
    Call.Implementation querying =
        atPath(
            true,
            (found, path, values) ->
                wrap(found, values.length > 2 ? (String) values[2] : "without"));
    overload(query, JSON, querying, VARCHAR);
    overload(query, JSON, querying, VARCHAR, VARCHAR);
  }

  /** Adds a form whose first argument is JSON, and one where it is text. */
  static void overload(
      FunctionDefinition definition,
      DataType result,
      Call.Implementation implementation,
      DataType... rest) {
    for (DataType document : List.of(VARCHAR, JSON)) {
      definition.overload(
          result, implementation, Lists.asList(document, rest).toArray(new DataType[0]));
    }
  }

  private static void defineGet(
      FunctionDefinition definition, DataType result, ValueFunction function) {
    Call.Implementation get =
        (call, context) -> {
          LastResult<Object, JsonPath> paths = new LastResult<>(JsonFunctions::indexOrPath);
          return rowWise(
              call,
              context,
              values -> {
                Json document = JsonReader.parse((String) values[0]);
                // A key may look like a path, as "/users" does.
                if (document instanceof Json.Members object
                    && values[1] instanceof String key
                    && object.values().containsKey(key)) {
                  return function.apply(object.values().get(key));
                }
                JsonPath path = paths.apply(values[1]);
                return apply(function, path.find(document), path);
              });
        };
    overload(definition, result, get, VARCHAR);
    overload(definition, result, get, BIGINT);
  }

  private static JsonPath indexOrPath(Object key) {
    return key instanceof Long index
        ? JsonPath.plain(List.of(new JsonPath.Subscript(index, index, false)))
        : JsonPathParser.parseKey((String) key);
  }

  private static void defineExtract(
      FunctionDefinition definition, DataType result, ValueFunction function) {
    overload(
        definition,
        result,
        atPath(false, (found, path, values) -> apply(function, found, path)),
        VARCHAR);
    overload(
        definition,
        result,
        rowWise(values -> extract(values[0], indexOrPath(values[1]), function)),
        BIGINT);
  }

  private static void defineKeyPath(
      FunctionDefinition definition, DataType result, ValueFunction function) {
    Call.Implementation walk = rowWise(values -> extract(values[0], keyPath(values), function));
    definition
        .resolver(
            "json, key, ...",
            invocation -> {
              invocation.requireCount(2, Integer.MAX_VALUE);
              List<Expression> arguments = new ArrayList<>();
              arguments.add(invocation.as(0, invocation.type(0).equals(JSON) ? JSON : VARCHAR));
              invocation.arguments().stream()
                  .skip(1)
                  .forEach(key -> arguments.add(Casts.cast(key, VARCHAR)));
              return invocation.call(result, arguments, walk);
            })
        .expects(VARCHAR);
  }

  private static void defineElements(
      FunctionDefinition definition, DataType part, ValueFunction function) {
    defineInspection(
        definition,
        DataType.array(part),
        value ->
            value instanceof Json.Elements array
                ? array.values().stream().map(function::apply).toList()
                : null);
  }

  /** Defines the functions that take an object apart, and give its members in some order. */
  private static void defineMembers(
      FunctionRegistry registry, String prefix, UnaryOperator<Map<String, Json>> order) {
    defineInspection(
        registry.define(prefix + "_keys", OTHER),
        TEXTS,
        value ->
            value instanceof Json.Members object
                ? List.copyOf(order.apply(object.values()).keySet())
                : null);
    defineInspection(
        registry.define(prefix + "_members", OTHER),
        DataType.map(VARCHAR, JSON),
        entries(order, Json::text));
    defineInspection(
        registry.define(prefix + "_members_text", OTHER),
        DataType.map(VARCHAR, VARCHAR),
        entries(order, Json::unquoted));
  }

  private static ValueFunction entries(
      UnaryOperator<Map<String, Json>> order, ValueFunction function) {
    return value ->
        value instanceof Json.Members object
            ? order.apply(object.values()).entrySet().stream()
                .map(member -> Arrays.asList(member.getKey(), function.apply(member.getValue())))
                .toList()
            : null;
  }

  private static void definePathArray(
      FunctionDefinition definition, DataType result, ValueFunction function) {
    overload(
        definition,
        result,
        rowWise(
            values -> {
              List<?> keys = (List<?>) values[1];
              return keys.stream().anyMatch(Objects::isNull)
                  ? null
                  : extract(values[0], steps(keys), function);
            }),
        TEXTS);
  }

  private static JsonPath keyPath(Object[] values) {
    String first = (String) values[1];
    if (values.length == 2 && (first.startsWith("$.") || first.startsWith("$["))) {
      return JsonPathParser.parseKey(first);
    }
    return steps(Arrays.asList(values).subList(1, values.length));
  }

  private static JsonPath steps(List<?> keys) {
    return JsonPath.plain(
        keys.stream().<JsonPath.Step>map(key -> new JsonPath.KeyOrIndex((String) key)).toList());
  }

  private static void defineInspection(
      FunctionDefinition definition, DataType result, ValueFunction function) {
    overload(
        definition,
        result,
        rowWise(values -> function.apply(JsonReader.parse((String) values[0]))));
    defineExtract(definition, result, function);
  }

  private static Call.Implementation atPath(boolean standard, PathFunction function) {
    JsonPath.Mode mode = standard ? JsonPath.Mode.LAX : JsonPath.Mode.PLAIN;
    return (call, context) -> {
      LastResult<String, JsonPath> paths =
          new LastResult<>(text -> JsonPathParser.parse(text, mode));
      return rowWise(
          call,
          context,
          values -> {
            JsonPath path = paths.apply((String) values[1]);
            String text = (String) values[0];
            Json document = standard ? JsonReader.tryParse(text) : JsonReader.parse(text);
            return function.apply(document == null ? List.of() : path.find(document), path, values);
          });
    };
  }

  private static @Nullable Object extract(Object document, JsonPath path, ValueFunction function) {
    return apply(function, path.find(JsonReader.parse((String) document)), path);
  }

  /** Applies a function to the one value found, or to an array of all that wildcards found. */
  private static @Nullable Object apply(ValueFunction function, List<Json> found, JsonPath path) {
    if (path.isPlural() || found.size() > 1) {
      return function.apply(new Json.Elements(found));
    }
    return found.isEmpty() ? null : function.apply(found.get(0));
  }

  private static @Nullable String wrap(List<Json> found, String wrapper) {
    boolean wrapped =
        switch (wrapper) {
          case "without" -> false;
          case "conditional" -> found.size() > 1;
          case "unconditional" -> !found.isEmpty();
          default ->
              throw SqlState.INVALID_ARGUMENT.error(
                  "The wrapper of json_query is 'without', 'conditional' or 'unconditional'");
        };
    if (wrapped) {
      return new Json.Elements(found).text();
    }
    return found.size() == 1 ? found.get(0).text() : null;
  }

  private static boolean isJson(Object text, Object kind) {
    Json value = JsonReader.tryParse((String) text);
    return switch ((String) kind) {
      case "value" -> value != null;
      case "object" -> value instanceof Json.Members;
      case "array" -> value instanceof Json.Elements;
      case "scalar" -> value != null && value.isScalar();
      default ->
          throw SqlState.INVALID_ARGUMENT.error(
              "The kind of is_json is 'value', 'object', 'array' or 'scalar'");
    };
  }
}
