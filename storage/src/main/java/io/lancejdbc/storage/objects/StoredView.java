package io.lancejdbc.storage.objects;

import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.StructField;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.storage.JsonObject;
import io.lancejdbc.storage.TableColumn;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A view, with what its names meant when it was made.
 *
 * @param query the text as it was written
 * @param labels the query's own name for each of the columns
 */
public record StoredView(
    @Override String id,
    @Override String name,
    String query,
    List<TableColumn> columns,
    List<String> labels,
    List<Source> sources,
    @Nullable String comment)
    implements StoredObject {
  static final String KIND = "view";

  /**
   * A table, view or sequence that the query names.
   *
   * @param namespace the levels of its schema from the catalog's own root; null for the view's
   * @param columns maps the names that the query knows, in their order, to those of now
   */
  public record Source(
      List<String> written,
      @Nullable List<String> namespace,
      String name,
      Map<String, String> columns) {
    public Source at(@Nullable List<String> newNamespace, String newName) {
      return new Source(written, newNamespace, newName, columns);
    }

    /** Returns this source after a column was renamed. */
    public Source renaming(String column, String newName) {
      Map<String, String> changed = new LinkedHashMap<>(columns);
      changed.replaceAll((known, now) -> now.equals(column) ? newName : now);
      return new Source(written, namespace, name, changed);
    }

    private static Source of(JsonObject json) {
      Map<String, String> columns = new LinkedHashMap<>();
      for (JsonObject column : json.objects("columns")) {
        String name = column.text("name");
        columns.put(Objects.requireNonNullElse(column.textOrNull("was"), name), name);
      }
      return new Source(
          json.texts("written"),
          json.has("namespace") ? json.texts("namespace") : null,
          json.text("name"),
          columns);
    }

    private JsonObject toJson() {
      List<JsonObject> list = new ArrayList<>();
      columns.forEach(
          (known, now) ->
              list.add(
                  new JsonObject().put("name", now).put("was", known.equals(now) ? null : known)));
      return new JsonObject()
          .put("written", written)
          .put("namespace", namespace)
          .put("name", name)
          .put("columns", list);
    }
  }

  static StoredView of(String id, String name, JsonObject json) {
    List<JsonObject> columns = json.objects("columns");
    return new StoredView(
        id,
        name,
        json.text("query"),
        columns.stream()
            .map(
                column ->
                    new TableColumn(
                        column.text("name"), type(column), true, column.textOrNull("comment")))
            .toList(),
        columns.stream().map(column -> column.text("label")).toList(),
        json.objects("sources").stream().map(Source::of).toList(),
        json.textOrNull("comment"));
  }

  @Override
  public String kind() {
    return KIND;
  }

  @Override
  public JsonObject definition() {
    List<JsonObject> list = new ArrayList<>();
    for (TableColumn column : columns) {
      list.add(
          field(column.name(), column.type())
              .put("label", labels.get(list.size()))
              .put("comment", column.comment()));
    }
    return new JsonObject()
        .put("query", query)
        .put("comment", comment)
        .put("columns", list)
        .put("sources", sources.stream().map(Source::toJson).toList());
  }

  public StoredView named(String newName) {
    return new StoredView(id, newName, query, columns, labels, sources, comment);
  }

  public StoredView mapSources(UnaryOperator<Source> change) {
    return new StoredView(
        id, name, query, columns, labels, sources.stream().map(change).toList(), comment);
  }

  /** Sets the comment of a column, or for null of the view. */
  public StoredView commented(@Nullable String column, @Nullable String text) {
    List<TableColumn> changed =
        columns.stream()
            .map(
                each ->
                    each.name().equals(column)
                        ? new TableColumn(each.name(), each.type(), true, text)
                        : each)
            .toList();
    return new StoredView(
        id, name, query, changed, labels, sources, column == null ? text : comment);
  }

  private static JsonObject field(String name, DataType type) {
    return new JsonObject()
        .put("name", name)
        .put("type", type.kind().name())
        .put("precision", type.precision())
        .put("scale", type.scale())
        .put(
            "fields", type.fields().stream().map(part -> field(part.name(), part.type())).toList());
  }

  private static DataType type(JsonObject field) {
    return new DataType(
        field.constant("type", TypeKind.class),
        (int) field.number("precision"),
        (int) field.number("scale"),
        field.objects("fields").stream()
            .map(part -> new StructField(part.text("name"), type(part)))
            .toList());
  }
}
