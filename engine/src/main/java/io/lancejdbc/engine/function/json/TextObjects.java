package io.lancejdbc.engine.function.json;

import static io.lancejdbc.engine.expr.Kernels.rowWise;
import static io.lancejdbc.engine.function.FunctionInfo.Category.OTHER;
import static io.lancejdbc.engine.function.json.JsonFunctions.TEXTS;
import static io.lancejdbc.engine.type.DataType.JSON;
import static io.lancejdbc.engine.type.DataType.VARCHAR;

import com.google.common.collect.Lists;
import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.function.FunctionRegistry;
import io.lancejdbc.engine.json.Json;
import io.lancejdbc.engine.type.DataType;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code jsonb_object}, which makes an object of strings from arrays of keys and values. */
final class TextObjects {
  private static final DataType PAIRS = DataType.array(TEXTS);
  private static final Pattern NESTED = Pattern.compile("\\s*[{\\[]\\s*[{\\[]");

  private TextObjects() {}

  static void register(FunctionRegistry registry) {
    registry
        .define("jsonb_object", OTHER)
        .overload(JSON, rowWise(values -> ofText((String) values[0])), VARCHAR)
        .overload(JSON, rowWise(values -> ofAlternating((List<?>) values[0])), TEXTS)
        .overload(JSON, rowWise(values -> ofPairs((List<?>) values[0])), PAIRS)
        .overload(
            JSON, rowWise(values -> zip((List<?>) values[0], (List<?>) values[1])), TEXTS, TEXTS);
  }

  /** Only the text of an array tells whether it has one dimension or two. */
  private static String ofText(String text) {
    boolean nested = NESTED.matcher(text).lookingAt();
    Object cast = Casts.castValue(text, VARCHAR, nested ? PAIRS : TEXTS, ZoneOffset.UTC);
    List<?> array = (List<?>) Objects.requireNonNull(cast);
    return nested ? ofPairs(array) : ofAlternating(array);
  }

  private static String ofAlternating(List<?> texts) {
    return ofPairs(Lists.partition(texts, 2));
  }

  private static String ofPairs(List<?> pairs) {
    List<@Nullable Object> keys = new ArrayList<>();
    List<@Nullable Object> values = new ArrayList<>();
    for (Object each : pairs) {
      if (!(each instanceof List<?> pair) || pair.size() != 2) {
        throw unpaired();
      }
      keys.add(pair.get(0));
      values.add(pair.get(1));
    }
    return zip(keys, values);
  }

  private static String zip(List<?> keys, List<?> values) {
    if (keys.size() != values.size()) {
      throw unpaired();
    }
    List<@Nullable Json> arguments = new ArrayList<>();
    for (int i = 0; i < keys.size(); i++) {
      arguments.add(keys.get(i) instanceof String key ? new Json.Text(key) : null);
      arguments.add(values.get(i) instanceof String value ? new Json.Text(value) : null);
    }
    return JsonConstructors.object(arguments, true).text();
  }

  private static QueryException unpaired() {
    return SqlState.INVALID_ARRAY_SHAPE.error("jsonb_object needs one value for each key");
  }
}
