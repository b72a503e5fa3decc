package io.lancejdbc.rag;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One member of a row's metadata. A row that lacks it meets none of these conditions. */
public final class MetadataValue {
  /** Up to so many strings are sought faster one by one than by parsing each document. */
  private static final int MAX_SOUGHT_STRINGS = 4;

  private final Sql value;

  /** Null if the member may be nested. */
  private final @Nullable String key;

  private MetadataValue(Sql value, @Nullable String key) {
    this.value = value;
    this.key = key;
  }

  public static MetadataValue named(String key) {
    return new MetadataValue(member(key), key);
  }

  /** Returns the member of a name, or else the one that its parts between dots lead to. */
  public static MetadataValue namedOrNested(String key) {
    return key.contains(".")
        ? new MetadataValue(
            Sql.of("coalesce(?, ?)", member(key), member(key.split("\\.", -1))), null)
        : named(key);
  }

  /** The other spellings take a key such as {@code $.a} for a path. */
  private static Sql member(String... keys) {
    return Sql.of("(metadata #> ?)", (Object) keys);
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
    if (key != null && json.startsWith("\"")) {
      // Containment passes over most documents without parsing them.
      return holds(
          "metadata @> CAST(? AS JSON) OR metadata @> CAST(? AS JSON)",
          MetadataJson.write(Map.of(key, other)),
          MetadataJson.write(Map.of(key, List.of(other))));
    }
    boolean scalar = !json.startsWith("[") && !json.startsWith("{");
    return holds(scalar ? "? @> CAST(? AS JSON)" : "? = CAST(? AS JSON)", value, json);
  }

  /** Holds if it is one of some values, or is a list with one of them. */
  public Condition isIn(Collection<?> others) {
    if (key != null
        && others.size() <= MAX_SOUGHT_STRINGS
        && others.stream().allMatch(String.class::isInstance)) {
      return others.stream().map(this::is).reduce(Condition::or).orElse(Condition.ALWAYS.not());
    }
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
