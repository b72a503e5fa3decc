package io.lancejdbc.rag;

import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** One member of a row's metadata. A row that lacks it meets none of these conditions. */
public final class MetadataValue {
  private final Sql value;

  private MetadataValue(Sql value) {
    this.value = value;
  }

  public static MetadataValue named(String key) {
    return new MetadataValue(member(Sql.of("metadata"), key));
  }

  /** Returns the member of a name, or else the one that its parts between dots lead to. */
  public static MetadataValue namedOrNested(String key) {
    if (!key.contains(".")) {
      return named(key);
    }
    Sql nested = Sql.of("metadata");
    for (String step : key.split("\\.", -1)) {
      nested = member(nested, step);
    }
    return new MetadataValue(Sql.of("coalesce(?, ?)", named(key).value, nested));
  }

  private static Sql member(Sql object, String key) {
    return Sql.of("json_extract_path(?, ?)", object, key);
  }

  public Condition exists() {
    return holds("json_typeof(?) <> 'null'", value);
  }

  /** Holds if it is a value, or is a list with that scalar. */
  public Condition is(@Nullable Object other) {
    if (other == null) {
      return exists().not();
    }
    String json = MetadataJson.write(other);
    boolean scalar = !json.startsWith("[") && !json.startsWith("{");
    return holds(scalar ? "? @> CAST(? AS JSON)" : "? = CAST(? AS JSON)", value, json);
  }

  /** Holds if it is one of some values, or is a list with one of them. */
  public Condition isIn(Collection<?> others) {
    Sql list = Sql.of("json_elements(CAST(? AS JSON))", MetadataJson.write(others));
    return holds("array_has_any(coalesce(json_elements(?), [?]), ?)", value, value, list);
  }

  public Condition isLessThan(Object other) {
    return compares("<", other);
  }

  public Condition isAtMost(Object other) {
    return compares("<=", other);
  }

  public Condition isGreaterThan(Object other) {
    return compares(">", other);
  }

  public Condition isAtLeast(Object other) {
    return compares(">=", other);
  }

  public Condition contains(String part) {
    return holds("json_typeof(?) = 'string' AND contains(json_unquote(?), ?)", value, value, part);
  }

  /** JSON also orders values of different kinds, such as any string before any number. */
  private Condition compares(String operator, Object other) {
    Sql bound = Sql.of("CAST(? AS JSON)", MetadataJson.write(other));
    return holds(
        "? " + operator + " ? AND json_typeof(?) = json_typeof(?)", value, bound, value, bound);
  }

  private static Condition holds(String template, Object... arguments) {
    return new Condition(Sql.of("coalesce(" + template + ", false)", arguments));
  }
}
