package io.lancejdbc.engine.function.json;

import static io.lancejdbc.engine.expr.Kernels.rowWise;
import static io.lancejdbc.engine.function.FunctionInfo.Category.OTHER;
import static io.lancejdbc.engine.function.json.JsonFunctions.TEXTS;
import static io.lancejdbc.engine.function.json.JsonFunctions.overload;
import static io.lancejdbc.engine.type.DataType.BIGINT;
import static io.lancejdbc.engine.type.DataType.BOOLEAN;
import static io.lancejdbc.engine.type.DataType.JSON;
import static io.lancejdbc.engine.type.DataType.VARCHAR;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.function.FunctionDefinition;
import io.lancejdbc.engine.function.FunctionRegistry;
import io.lancejdbc.engine.function.LastResult;
import io.lancejdbc.engine.json.Json;
import io.lancejdbc.engine.json.JsonReader;
import io.lancejdbc.engine.text.ValueText;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The functions that change a part of a document, as PostgreSQL's do. Each changes in place the
 * tree that it has just parsed.
 */
final class JsonEdits {
  private JsonEdits() {}

  static void register(FunctionRegistry registry) {
    defineWrite(registry.define("jsonb_set", OTHER), true, PathEdit.SET, PathEdit.REPLACE);
    defineWrite(
        registry.define("jsonb_insert", OTHER),
        false,
        PathEdit.INSERT_AFTER,
        PathEdit.INSERT_BEFORE);
    overload(
        registry.define("jsonb_delete_path", OTHER),
        JSON,
        rowWise(
            values ->
                PathEdit.DELETE
                    .apply(container(values[0]), (List<?>) values[1], Json.Literal.NULL)
                    .text()),
        TEXTS);
    FunctionDefinition delete = registry.define("jsonb_delete", OTHER);
    overload(delete, JSON, rowWise(values -> without(values[0], List.of(values[1]))), VARCHAR);
    overload(delete, JSON, rowWise(values -> without(values[0], (List<?>) values[1])), TEXTS);
    overload(delete, JSON, rowWise(JsonEdits::withoutElement), BIGINT);
    overload(
        registry.define("json_strip_nulls", OTHER, "jsonb_strip_nulls"),
        JSON,
        rowWise(values -> stripNulls(JsonReader.parse((String) values[0])).text()));
  }

  /** Defines a function of a document, a path, a new value and an optional flag. */
  private static void defineWrite(
      FunctionDefinition definition, boolean defaultFlag, PathEdit ifTrue, PathEdit ifFalse) {
    Call.Implementation write =
        (call, context) -> {
          LastResult<String, Json> newValues = new LastResult<>(JsonReader::parse);
          return rowWise(
              call,
              context,
              values -> {
                boolean flag = values.length > 3 ? (Boolean) values[3] : defaultFlag;
                Json value = newValues.apply((String) values[2]);
                PathEdit edit = flag ? ifTrue : ifFalse;
                return edit.apply(container(values[0]), (List<?>) values[1], value).text();
              });
        };
    overload(definition, JSON, write, TEXTS, VARCHAR);
    overload(definition, JSON, write, TEXTS, VARCHAR, BOOLEAN);
  }

  private static Json container(Object text) {
    Json document = JsonReader.parse((String) text);
    if (document.isScalar()) {
      throw SqlState.INVALID_ARGUMENT.error(
          "Only a JSON object or array has parts to change, not "
              + ValueText.excerpt((String) text));
    }
    return document;
  }

  /** Removes the members that have one of some keys, or the elements that are such strings. */
  private static String without(Object text, List<?> keys) {
    Json document = container(text);
    Set<?> unwanted = new HashSet<>(keys);
    if (document instanceof Json.Members object) {
      object.values().keySet().removeIf(unwanted::contains);
    } else if (document instanceof Json.Elements array) {
      array
          .values()
          .removeIf(each -> each instanceof Json.Text key && unwanted.contains(key.value()));
    }
    return document.text();
  }

  private static String withoutElement(Object[] values) {
    if (!(container(values[0]) instanceof Json.Elements array)) {
      throw SqlState.INVALID_ARGUMENT.error(
          "A member of a JSON object is removed by its key, not by a number");
    }
    long written = (Long) values[1];
    long index = written < 0 ? array.values().size() + written : written;
    if (index >= 0 && index < array.values().size()) {
      array.values().remove((int) index);
    }
    return array.text();
  }

  private static Json stripNulls(Json value) {
    if (value instanceof Json.Members object) {
      object.values().values().removeIf(Json.Literal.NULL::equals);
      for (Json member : object.values().values()) {
        stripNulls(member);
      }
    } else if (value instanceof Json.Elements array) {
      for (Json element : array.values()) {
        stripNulls(element);
      }
    }
    return value;
  }
}
