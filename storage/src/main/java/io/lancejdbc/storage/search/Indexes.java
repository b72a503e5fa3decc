package io.lancejdbc.storage.search;

import com.google.common.collect.Iterables;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Progress;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.ExpressionText;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.type.Names;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableSnapshot;
import io.lancejdbc.storage.index.IndexKind;
import io.lancejdbc.storage.index.IndexOptions;
import io.lancejdbc.storage.index.IndexPolicy;
import io.lancejdbc.storage.index.IndexState;
import io.lancejdbc.storage.index.IndexedNames;
import io.lancejdbc.storage.index.Metric;
import io.lancejdbc.storage.sdk.index.IndexBuild;
import io.lancejdbc.storage.sdk.index.TrainingVectors;
import io.lancejdbc.storage.sdk.index.VectorIndexes;
import io.lancejdbc.storage.sdk.scan.NativeTable;
import io.lancejdbc.storage.sdk.scan.SearchableTable;
import io.lancejdbc.storage.sdk.write.TableCommit;
import io.lancejdbc.storage.sdk.write.WriteFailures;
import io.lancejdbc.storage.server.ServerIndexChanges;
import io.lancejdbc.storage.server.ServerTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.lance.index.IndexParams;

/** Creates, drops and lists the indexes of a table. */
public final class Indexes {
  private final TableSnapshot table;
  private final SearchScope scope;

  public Indexes(TableSnapshot table, ExecutionContext context) {
    this.table = table;
    this.scope = new SearchScope(table, PushdownMode.AUTO, false, null, warning -> {}, context);
  }

  /** Returns the indexes by name. Uncommitted rows are outside them all. */
  public List<IndexState> list() {
    if (table instanceof ServerTable served) {
      return served.indexStates();
    }
    SearchableTable stored = scope.base();
    return stored == null ? List.of() : stored.indexes();
  }

  /**
   * Builds an index, and returns what the user should know.
   *
   * @param names those that lead to a column or a struct's field
   */
  public List<String> create(
      @Nullable String name,
      boolean ifNotExists,
      @Nullable String method,
      List<String> names,
      Map<String, String> written) {
    Expression column = TableColumn.expression(table.columns(), names);
    IndexKind kind = IndexKind.parse(method);
    List<String> path =
        table instanceof ServerTable served ? served.path(column) : stored().path(column);
    if (path == null) {
      throw SqlState.NOT_SUPPORTED.error("Lance cannot index " + ExpressionText.of(column));
    }
    List<IndexState> rivals = list().stream().filter(index -> index.path().equals(path)).toList();
    IndexState same =
        name != null
            ? find(name)
            : rivals.stream()
                .filter(index -> ifNotExists && index.method().equals(kind.name()))
                .findFirst()
                .orElse(null);
    if (same != null) {
      String exists =
          "Table " + table.location() + " has an index " + SqlText.name(same.name()) + " already";
      if (ifNotExists) {
        return List.of(exists);
      }
      throw SqlState.TABLE_EXISTS.error(exists);
    }
    kind.check(SqlText.qualifiedName(path), column.type());
    IndexedNames.check(kind.name(), String.join(".", path));
    String chosen = name == null ? freeName(path) : name;
    if (SearchableTable.spell(List.of(chosen)) == null || chosen.startsWith("__")) {
      throw SqlState.UNUSABLE_NAME.error("An index cannot be named " + SqlText.name(chosen));
    }
    IndexOptions options = new IndexOptions(kind.name(), written);
    Progress progress = scope.cancellation().progress();
    progress.beginPhase("Checking the column", 0);
    List<String> warnings = new ArrayList<>();
    IndexParams parameters;
    IndexKind built = kind;
    if (kind.isVector()) {
      long vectors = TrainingVectors.count(scope, column, options.metric());
      parameters =
          VectorIndexes.parameters(kind.type(), column.type().precision(), vectors, options);
      if (!IndexPolicy.ranksRightly(kind.name(), options.metric().name())) {
        built = IndexKind.IVF_FLAT;
        parameters =
            VectorIndexes.parameters(built.type(), column.type().precision(), vectors, options);
        warnings.add(
            "Under the metric dot, Lance's "
                + kind
                + " misses most neighbours, so index "
                + SqlText.name(chosen)
                + " is an "
                + built);
      }
    } else {
      parameters = kind.scalarParameters(options);
    }
    options.checkAllKnown();
    if (table instanceof ServerTable served) {
      new ServerIndexChanges(served).create(chosen, built, path, options);
    } else {
      IndexBuild build = new IndexBuild(chosen, path, built.type(), parameters);
      checkNoneHidden();
      NativeTable.of(table).checkFiles(path.get(0)::equals, scope.cancellation());
      progress.beginPhase("Building the index", 0);
      TableCommit.onLatest(
          table,
          scope.cancellation(),
          dataset -> {
            if (dataset.listIndexes().contains(chosen)) {
              throw WriteFailures.conflict(table.location(), "created the same index");
            }
            build.run(dataset);
            return build;
          });
    }
    rivals.stream()
        .filter(
            rival ->
                kind.isVector() ? rival.isVector() : kind == IndexKind.INVERTED && rival.isText())
        .map(
            rival ->
                "Index "
                    + SqlText.name(rival.name())
                    + " is over the same column, and Lance searches only one; drop the other")
        .forEach(warnings::add);
    return warnings;
  }

  /** Drops an index, and returns what the user should know. */
  public List<String> drop(String name, boolean ifExists) {
    IndexState index = find(name);
    if (index == null) {
      String missing = "Table " + table.location() + " has no index " + SqlText.name(name);
      if (ifExists) {
        return List.of(missing);
      }
      throw SqlState.NO_SUCH_OBJECT.error(
          missing + Names.suggestion(name, list().stream().map(IndexState::name).toList()));
    }
    if (table instanceof ServerTable served) {
      new ServerIndexChanges(served).drop(index.name());
      return List.of();
    }
    checkNoneHidden();
    return TableCommit.onUnchanged(
        table,
        scope.cancellation(),
        dataset -> {
          dataset.dropIndex(index.name());
          return List.<String>of();
        });
  }

  /** Returns the metric of a vector index, or null. */
  public @Nullable Metric metric(IndexState index) {
    int column =
        table.columns().stream()
            .map(TableColumn::name)
            .map(List::of)
            .toList()
            .indexOf(index.path());
    return index.isVector() && column >= 0 && scope.column(column).type().kind() == TypeKind.VECTOR
        ? scope.metricOf(index, scope.column(column))
        : Metric.of(index);
  }

  /** Returns how many of the table's rows an index does not cover, the uncommitted among them. */
  public long unindexedRows(IndexState index) {
    if (scope.stored() != null || scope.server() != null) {
      return index.unindexedRows();
    }
    List<Expression> covered =
        new ArrayList<>(List.of(scope.column(scope.address() + 1), Constant.of(-1)));
    index.indexedFragments().forEach(fragment -> covered.add(Constant.of(fragment)));
    return table.rowCount() - scope.count(Functions.call("in", covered));
  }

  /** Refuses a change of indexes that would erase one which the SDK does not even list. */
  private void checkNoneHidden() {
    List<String> hidden = NativeTable.of(table).hiddenIndexes(scope.cancellation());
    if (!hidden.isEmpty()) {
      throw SqlState.NOT_SUPPORTED.error(
          "This would erase index "
              + SqlText.name(hidden.get(0))
              + " of table "
              + table.location()
              + ", which a newer Lance built; use that Lance instead");
    }
  }

  private SearchableTable stored() {
    SearchableTable stored = scope.stored();
    if (stored == null) {
      throw SqlState.NOT_SUPPORTED.error(
          table.location() + " is not a Lance table, and so cannot have an index");
    }
    return stored;
  }

  private @Nullable IndexState find(String name) {
    List<IndexState> found = Names.matching(name, list(), IndexState::name);
    if (found.size() > 1) {
      throw SqlState.AMBIGUOUS_NAME.error(
          "Index name " + SqlText.name(name) + " is ambiguous; write it in its exact case");
    }
    return Iterables.getFirst(found, null);
  }

  private String freeName(List<String> path) {
    String usual = String.join("_", path).replaceFirst("^_+", "") + "_idx";
    String name = usual;
    for (int number = 1; !Names.matching(name, list(), IndexState::name).isEmpty(); number++) {
      name = usual + number;
    }
    return name;
  }
}
