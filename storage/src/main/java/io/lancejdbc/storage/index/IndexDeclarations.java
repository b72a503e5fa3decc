package io.lancejdbc.storage.index;

import com.google.common.collect.Lists;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.format.commit.ManifestDraft;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * The declarations in a table's metadata. Unlike the schema's metadata, that outlasts another
 * program's overwrite, and a change of it conflicts with no writer.
 */
public final class IndexDeclarations {
  private static final String KEY = "lance-jdbc:indexes";

  private IndexDeclarations() {}

  /** Returns them all, even those whose column another program has dropped. */
  public static List<IndexDeclaration> of(TableManifest version) {
    String text = version.tableMetadata().get(KEY);
    if (text == null) {
      return List.of();
    }
    try {
      return JsonObject.parse(text).objects("indexes").stream()
          .map(IndexDeclarations::read)
          .toList();
    } catch (QueryException e) {
      // No answer depends on an index, so damage here must not close the table.
      return List.of();
    }
  }

  /** Changes those that a draft has taken over. A draft takes one such edit. */
  public static void edit(ManifestDraft draft, Consumer<List<IndexDeclaration>> change) {
    List<IndexDeclaration> before = of(draft.previous());
    List<IndexDeclaration> after = new ArrayList<>(before);
    change.accept(after);
    if (!after.equals(before)) {
      JsonObject stored =
          new JsonObject().put("indexes", Lists.transform(after, IndexDeclarations::json));
      draft.metadata().setTableMetadata(KEY, after.isEmpty() ? null : stored.toString());
    }
  }

  public static void dropColumn(ManifestDraft draft, String column) {
    edit(draft, all -> all.removeIf(index -> index.path().get(0).equals(column)));
  }

  /** Keeps the declarations that suit a column's new type, for an upkeep to build them again. */
  public static void retypeColumn(ManifestDraft draft, String column, DataType type) {
    edit(
        draft,
        all -> all.removeIf(index -> index.path().get(0).equals(column) && !index.suits(type)));
  }

  public static void renameColumn(ManifestDraft draft, String column, String newName) {
    edit(
        draft,
        all ->
            all.replaceAll(
                index -> {
                  List<String> path = new ArrayList<>(index.path());
                  path.set(0, newName);
                  return index.path().get(0).equals(column) ? index.over(path) : index;
                }));
  }

  private static JsonObject json(IndexDeclaration index) {
    List<JsonObject> options =
        index.options().entrySet().stream()
            .map(each -> new JsonObject().put("name", each.getKey()).put("value", each.getValue()))
            .toList();
    return new JsonObject()
        .put("name", index.name())
        .put("method", index.kind().name())
        .put("column", index.path().get(0))
        .put("fields", index.path().subList(1, index.path().size()))
        .put("options", options)
        .put("trained", index.trained())
        .put("added", index.added());
  }

  private static IndexDeclaration read(JsonObject entry) {
    Map<String, String> options = new TreeMap<>();
    entry.objects("options").forEach(each -> options.put(each.text("name"), each.text("value")));
    List<String> path = new ArrayList<>(entry.texts("fields"));
    path.add(0, entry.text("column"));
    return new IndexDeclaration(
        entry.text("name"),
        entry.constant("method", IndexKind.class),
        path,
        options,
        entry.number("trained"),
        entry.number("added"));
  }
}
