package io.lancejdbc.storage;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;

/**
 * The values that a sequence gives.
 *
 * @param cache the least number of values that a process reserves at a time
 */
public record SequenceOptions(
    DataType type, long start, long increment, long min, long max, long cache, boolean cycle) {
  public SequenceOptions {
    if (increment == 0) {
      throw invalid("INCREMENT must not be zero");
    }
    if (min < lowest(type) || max > highest(type)) {
      throw invalid("MINVALUE and MAXVALUE must fit the type " + type);
    }
    if (min >= max) {
      throw invalid("MINVALUE " + min + " must be less than MAXVALUE " + max);
    }
    checkWithin("START", start, min, max);
    if (cache < 1) {
      throw invalid("CACHE must be greater than zero");
    }
  }

  /**
   * Returns the options of a new sequence.
   *
   * @param written values by their lower-case keywords; an empty one asks for the default
   */
  public static SequenceOptions of(DataType type, Map<String, String> written) {
    long increment = number(written, "increment", 1, 1);
    long min = number(written, "minvalue", usualMin(type, increment), usualMin(type, increment));
    long max = number(written, "maxvalue", usualMax(type, increment), usualMax(type, increment));
    return new SequenceOptions(type, increment > 0 ? min : max, increment, min, max, 1, false)
        .with(type, written);
  }

  /** Returns the options after a change. A limit that was its type's becomes the new type's. */
  public SequenceOptions with(DataType newType, Map<String, String> written) {
    long step = number(written, "increment", increment, 1);
    long keptMin = min == lowest(type) ? lowest(newType) : min;
    long keptMax = max == highest(type) ? highest(newType) : max;
    return new SequenceOptions(
        newType,
        number(written, "start", start, start),
        step,
        number(written, "minvalue", keptMin, usualMin(newType, step)),
        number(written, "maxvalue", keptMax, usualMax(newType, step)),
        number(written, "cache", cache, 1),
        written.containsKey("cycle") ? Boolean.parseBoolean(written.get("cycle")) : cycle);
  }

  /** Returns the value that RESTART asks for, or else one that must still be within the limits. */
  public long restart(Map<String, String> written, long otherwise) {
    long value = number(written, "restart", otherwise, start);
    checkWithin("RESTART", value, min, max);
    return value;
  }

  public static SequenceOptions of(JsonObject json) {
    return new SequenceOptions(
        new DataType(json.constant("type", TypeKind.class), 0, 0, List.of()),
        json.number("start"),
        json.number("increment"),
        json.number("min"),
        json.number("max"),
        json.number("cache"),
        json.flag("cycle"));
  }

  public JsonObject addTo(JsonObject json) {
    return json.put("type", type.kind().name())
        .put("start", start)
        .put("increment", increment)
        .put("min", min)
        .put("max", max)
        .put("cache", cache)
        .put("cycle", cycle);
  }

  /** Returns, as SQL, the options that a sequence of this type would not have anyway. */
  public String unusual() {
    StringJoiner sql = new StringJoiner(" ");
    add(sql, "START WITH", start, increment > 0 ? min : max);
    add(sql, "INCREMENT BY", increment, 1);
    add(sql, "MINVALUE", min, usualMin(type, increment));
    add(sql, "MAXVALUE", max, usualMax(type, increment));
    add(sql, "CACHE", cache, 1);
    return (cycle ? sql.add("CYCLE") : sql).toString();
  }

  private static void add(StringJoiner sql, String option, long value, long usual) {
    if (value != usual) {
      sql.add(option + " " + value);
    }
  }

  private static long number(Map<String, String> written, String key, long absent, long empty) {
    String text = written.get(key);
    if (text == null || text.isEmpty()) {
      return text == null ? absent : empty;
    }
    try {
      return Long.parseLong(text);
    } catch (NumberFormatException e) {
      throw SqlState.NUMERIC_OVERFLOW.error(
          key.toUpperCase(Locale.ROOT) + " " + text + " is not a BIGINT", e);
    }
  }

  private static void checkWithin(String option, long value, long min, long max) {
    if (value < min || value > max) {
      throw invalid(option + " value " + value + " is not between " + min + " and " + max);
    }
  }

  private static long usualMin(DataType type, long increment) {
    return increment < 0 ? lowest(type) : 1;
  }

  private static long usualMax(DataType type, long increment) {
    return increment < 0 ? -1 : highest(type);
  }

  private static long lowest(DataType type) {
    return -highest(type) - 1;
  }

  private static long highest(DataType type) {
    return switch (type.kind()) {
      case TINYINT -> Byte.MAX_VALUE;
      case SMALLINT -> Short.MAX_VALUE;
      case INTEGER -> Integer.MAX_VALUE;
      case BIGINT -> Long.MAX_VALUE;
      default -> throw invalid("A sequence or identity column needs an integer type, not " + type);
    };
  }

  private static QueryException invalid(String problem) {
    return SqlState.INVALID_ARGUMENT.error(problem);
  }
}
