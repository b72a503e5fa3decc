package io.lancejdbc.storage;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Lists;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.storage.Constraint.Action;
import io.lancejdbc.storage.Constraint.Check;
import io.lancejdbc.storage.Constraint.ForeignKey;
import io.lancejdbc.storage.Constraint.Index;
import io.lancejdbc.storage.Constraint.Part;
import io.lancejdbc.storage.Constraint.PrimaryKey;
import io.lancejdbc.storage.Constraint.Referrer;
import io.lancejdbc.storage.Constraint.Unique;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The stored form of {@link Constraints}. */
final class ConstraintJson {
  /** Most versions of a table have the same text. */
  private static final Cache<String, Constraints> READ =
      CacheBuilder.newBuilder().concurrencyLevel(1).maximumSize(1_000).build();

  private ConstraintJson() {}

  static String write(Constraints constraints) {
    return new JsonObject()
        .put("constraints", Lists.transform(constraints.declared(), ConstraintJson::json))
        .put("referrers", Lists.transform(constraints.referrers(), ConstraintJson::json))
        .toString();
  }

  private static JsonObject json(Constraint constraint) {
    JsonObject entry =
        new JsonObject().put("name", constraint.name()).put("columns", constraint.columns());
    if (constraint instanceof Check check) {
      return entry.put("type", "check").put("condition", check.condition());
    }
    if (constraint instanceof ForeignKey key) {
      return entry
          .put("type", "foreign_key")
          .put("id", key.id())
          .put("parent", Lists.transform(key.parent(), ConstraintJson::json))
          .put("on_delete", key.onDelete().name())
          .put("on_update", key.onUpdate().name())
          .put("timing", key.timing().name());
    }
    if (constraint instanceof Index index) {
      return entry
          .put("type", "index")
          .put("parts", Lists.transform(index.parts(), ConstraintJson::json))
          .put("unique", index.isUnique())
          .put("where", index.where());
    }
    return entry.put("type", constraint instanceof PrimaryKey ? "primary_key" : "unique");
  }

  private static JsonObject json(Referrer referrer) {
    return new JsonObject()
        .put("id", referrer.id())
        .put("columns", referrer.columns())
        .put("child", Lists.transform(referrer.child(), ConstraintJson::json));
  }

  private static JsonObject json(Part part) {
    return new JsonObject().put(part.isColumn() ? "column" : "expression", part.text());
  }

  private static JsonObject json(TableName table) {
    SchemaPath schema = table.schema();
    return new JsonObject()
        .put("schema", schema == null ? null : schema.levels())
        .put("name", table.name());
  }

  /** Returns null for a text that this release does not understand whole. */
  static @Nullable Constraints read(String text) {
    Constraints constraints = READ.getIfPresent(text);
    if (constraints == null) {
      try {
        JsonObject stored = JsonObject.parse(text);
        constraints =
            new Constraints(
                Lists.transform(stored.objects("constraints"), ConstraintJson::constraint),
                Lists.transform(stored.objects("referrers"), ConstraintJson::referrer));
      } catch (QueryException e) {
        return null;
      }
      READ.put(text, constraints);
    }
    return constraints;
  }

  private static Constraint constraint(JsonObject entry) {
    String name = entry.text("name");
    List<String> columns = entry.texts("columns");
    return switch (entry.text("type")) {
      case "primary_key" -> new PrimaryKey(name, columns);
      case "unique" -> new Unique(name, columns);
      case "check" -> new Check(name, columns, entry.text("condition"));
      case "foreign_key" ->
          new ForeignKey(
              name,
              columns,
              entry.text("id"),
              tables(entry, "parent"),
              entry.constant("on_delete", Action.class),
              entry.constant("on_update", Action.class),
              entry.constant("timing", Constraint.Timing.class));
      case "index" ->
          new Index(
              name,
              columns,
              entry.objects("parts").stream().map(ConstraintJson::part).toList(),
              entry.flag("unique"),
              entry.textOrNull("where"));
      default -> throw SqlState.NOT_SUPPORTED.error("Constraint " + name + " is of a later kind");
    };
  }

  private static Referrer referrer(JsonObject entry) {
    return new Referrer(entry.text("id"), entry.texts("columns"), tables(entry, "child"));
  }

  private static Part part(JsonObject entry) {
    return new Part(entry.text(entry.has("column") ? "column" : "expression"), entry.has("column"));
  }

  private static List<TableName> tables(JsonObject entry, String key) {
    return entry.objects(key).stream()
        .map(
            table ->
                new TableName(
                    table.has("schema") ? new SchemaPath(table.texts("schema")) : null,
                    table.text("name")))
        .toList();
  }
}
