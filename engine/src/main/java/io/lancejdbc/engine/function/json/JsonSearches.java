package io.lancejdbc.engine.function.json;

import static io.lancejdbc.engine.expr.Kernels.rowWise;
import static io.lancejdbc.engine.function.FunctionInfo.Category.OTHER;
import static io.lancejdbc.engine.function.json.JsonFunctions.TEXTS;
import static io.lancejdbc.engine.function.json.JsonFunctions.overload;
import static io.lancejdbc.engine.type.DataType.BOOLEAN;
import static io.lancejdbc.engine.type.DataType.JSON;
import static io.lancejdbc.engine.type.DataType.VARCHAR;

import io.lancejdbc.engine.cast.Coercion;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.function.FunctionDefinition;
import io.lancejdbc.engine.function.FunctionRegistry;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.function.LastResult;
import io.lancejdbc.engine.json.Json;
import io.lancejdbc.engine.json.JsonReader;
import io.lancejdbc.engine.jsonb.JsonKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Containment and existence, as PostgreSQL defines them for jsonb. */
final class JsonSearches {
  private static final int MAX_SIEVED_STRINGS = 8;

  private JsonSearches() {}

  static void register(FunctionRegistry registry) {
    defineContainment(registry.define("jsonb_contains", OTHER), containing(0, 1));
    defineContainment(registry.define("jsonb_contained", OTHER), containing(1, 0));
    overload(
        registry.define("jsonb_exists", OTHER),
        BOOLEAN,
        rowWise(values -> keysOf(values[0]).contains(values[1])),
        VARCHAR);
    overload(
        registry.define("jsonb_exists_any", OTHER),
        BOOLEAN,
        rowWise(values -> present(values[1]).anyMatch(keysOf(values[0])::contains)),
        TEXTS);
    overload(
        registry.define("jsonb_exists_all", OTHER),
        BOOLEAN,
        rowWise(values -> present(values[1]).allMatch(keysOf(values[0])::contains)),
        TEXTS);
    registry
        .define("@>", OTHER)
        .resolver(
            "two arrays, or two JSON values",
            call ->
                Functions.call(
                    call.arguments().stream().anyMatch(JsonSearches::isDocument)
                        ? "jsonb_contains"
                        : "array_has_all",
                    call.arguments()))
        .expects(
            (types, position) ->
                types.stream().anyMatch(JSON::equals)
                    ? JSON
                    : Functions.expectedType("array_has_all", types, position));
  }

  /** Two JSON values must not be cast to text, which is parsed in full since it may be invalid. */
  private static void defineContainment(FunctionDefinition definition, Call.Implementation test) {
    overload(definition, BOOLEAN, test, VARCHAR);
    definition.overload(BOOLEAN, test, JSON, JSON);
  }

  /** A literal or parameter may as well spell an array. */
  private static boolean isDocument(Expression operand) {
    return Coercion.isText(operand.type()) && !Coercion.isUntypedText(operand);
  }

  private static Stream<?> present(Object keys) {
    return ((List<?>) keys).stream().filter(Objects::nonNull);
  }

  /** Returns an object's keys, an array's strings, or the one string that a document is. */
  private static Set<String> keysOf(Object text) {
    Json document = JsonReader.parse((String) text);
    if (document instanceof Json.Members object) {
      return object.values().keySet();
    }
    Set<String> strings = new HashSet<>();
    for (Json value :
        document instanceof Json.Elements array ? array.values() : List.of(document)) {
      if (value instanceof Json.Text string) {
        strings.add(string.value());
      }
    }
    return strings;
  }

  private static Call.Implementation containing(int wholeAt, int partAt) {
    return (call, context) -> {
      LastResult<String, Json> wholes = new LastResult<>(JsonReader::parse);
      LastResult<String, Json> parts = new LastResult<>(JsonReader::parse);
      LastResult<Json, List<String>> strings =
          new LastResult<>(part -> quoted(part, new ArrayList<>()));
      boolean sieves =
          call.argument(wholeAt).type().equals(JSON)
              && Expressions.columns(call.argument(partAt)).isEmpty();
      Cancellation cancellation = context.cancellation();
      return rowWise(
          call,
          context,
          values -> {
            String text = (String) values[wholeAt];
            Json part = parts.apply((String) values[partAt]);
            if (sieves && lacksAny(text, strings.apply(part))) {
              return false;
            }
            Json whole = wholes.apply(text);
            // Only at the top does an array contain a bare scalar.
            if (whole instanceof Json.Elements array && part.isScalar()) {
              return anyContains(array, part, cancellation);
            }
            return contains(whole, part, cancellation);
          });
    };
  }

  /** Collects a few of the keys and strings in a value, each in quotes. */
  private static List<String> quoted(Json value, List<String> found) {
    if (value instanceof Json.Text string && found.size() < MAX_SIEVED_STRINGS) {
      found.add('"' + string.value() + '"');
    } else if (value instanceof Json.Elements array) {
      for (Json element : array.values()) {
        quoted(element, found);
      }
    } else if (value instanceof Json.Members object) {
      for (Map.Entry<String, Json> member : object.values().entrySet()) {
        quoted(new Json.Text(member.getKey()), quoted(member.getValue(), found));
      }
    }
    return found;
  }

  /** Rules out a document without parsing it. One that has no escape spells each string plainly. */
  private static boolean lacksAny(String document, List<String> strings) {
    return !strings.stream().allMatch(document::contains) && document.indexOf('\\') < 0;
  }

  private static boolean contains(Json whole, Json part, Cancellation cancellation) {
    if (whole instanceof Json.Members object && part instanceof Json.Members wanted) {
      for (Map.Entry<String, Json> member : wanted.values().entrySet()) {
        Json value = object.values().get(member.getKey());
        if (value == null || !contains(value, member.getValue(), cancellation)) {
          return false;
        }
      }
      return true;
    }
    if (whole instanceof Json.Elements array && part instanceof Json.Elements wanted) {
      for (Json element : wanted.values()) {
        if (!anyContains(array, element, cancellation)) {
          return false;
        }
      }
      return true;
    }
    return whole.equals(part) || areEqualNumbers(whole, part);
  }

  private static boolean anyContains(Json.Elements array, Json part, Cancellation cancellation) {
    cancellation.check();
    for (Json element : array.values()) {
      if (contains(element, part, cancellation)) {
        return true;
      }
    }
    return false;
  }

  /** Compares two numbers that are spelled differently. Their doubles tell most apart. */
  private static boolean areEqualNumbers(Json left, Json right) {
    return left instanceof Json.Literal a
        && right instanceof Json.Literal b
        && a.typeName().equals("number")
        && b.typeName().equals("number")
        && Double.parseDouble(a.spelling()) == Double.parseDouble(b.spelling())
        && Arrays.equals(JsonKey.of(a.spelling()), JsonKey.of(b.spelling()));
  }
}
