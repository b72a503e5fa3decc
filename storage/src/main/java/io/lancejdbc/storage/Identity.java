package io.lancejdbc.storage;

import io.lancejdbc.engine.error.QueryException;
import org.jspecify.annotations.Nullable;

/**
 * What makes a column take its values from a counter.
 *
 * @param id with the table's name, finds the counter among the objects of the table's schema
 * @param sequenceName the name that was asked for the counter
 * @param options from which the counter is made where there is none
 */
public record Identity(
    Generation generation, String id, @Nullable String sequenceName, SequenceOptions options) {
  /** How the column was declared. */
  public enum Generation {
    ALWAYS,
    BY_DEFAULT,
    SERIAL
  }

  /** Reads an entry of metadata. One that cannot be understood leaves a plain column. */
  static @Nullable Identity parse(@Nullable String text) {
    if (text == null) {
      return null;
    }
    try {
      JsonObject json = JsonObject.parse(text);
      return new Identity(
          json.constant("generation", Generation.class),
          json.text("id"),
          json.textOrNull("name"),
          SequenceOptions.of(json));
    } catch (QueryException e) {
      return null;
    }
  }

  /** Returns the value of {@link ColumnMetadata#IDENTITY}. */
  public String toJson() {
    return options
        .addTo(
            new JsonObject()
                .put("generation", generation.name())
                .put("id", id)
                .put("name", sequenceName))
        .toString();
  }

  public Identity with(Generation newGeneration, SequenceOptions newOptions) {
    return new Identity(newGeneration, id, sequenceName, newOptions);
  }

  public boolean isAlways() {
    return generation == Generation.ALWAYS;
  }

  /** Returns the clause that declares it, which is BY DEFAULT for a serial column. */
  public String toSql() {
    String unusual = options.unusual();
    return "GENERATED "
        + (isAlways() ? "ALWAYS" : "BY DEFAULT")
        + " AS IDENTITY"
        + (unusual.isEmpty() ? "" : " (" + unusual + ")");
  }
}
