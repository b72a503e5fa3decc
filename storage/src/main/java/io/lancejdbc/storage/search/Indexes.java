package io.lancejdbc.storage.search;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.ExpressionText;
import io.lancejdbc.engine.type.Names;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.storage.Constraint;
import io.lancejdbc.storage.Constraints;
import io.lancejdbc.storage.Relation;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableIndex;
import io.lancejdbc.storage.TableSnapshot;
import io.lancejdbc.storage.filter.LanceText;
import io.lancejdbc.storage.index.IndexDeclaration;
import io.lancejdbc.storage.index.IndexKind;
import io.lancejdbc.storage.index.IndexOptions;
import io.lancejdbc.storage.index.IndexPolicy;
import io.lancejdbc.storage.index.IndexState;
import io.lancejdbc.storage.index.Metric;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Creates, drops and lists the indexes of a table. */
public final class Indexes {
  private static final Set<String> GRAPH_OPTIONS = Set.of("m", "ef_construction");

  private final TableSnapshot table;
  private final SearchScope scope;

  public Indexes(SearchableTable table, ExecutionContext context) {
    this.table = table;
    this.scope = SearchScope.of(table, context);
  }

  /** Returns the indexes by name. Uncommitted rows are outside them all. */
  public List<IndexState> list() {
    return scope.access().indexes();
  }

  /**
   * Declares an index, builds it if it can be, and returns what the user should know.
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
    if (!scope.access().isCurrent()) {
      throw IndexAccess.cannotIndex(table);
    }
    List<String> path = scope.access().path(column);
    if (path == null) {
      throw SqlState.NOT_SUPPORTED.error("Lance cannot index " + ExpressionText.of(column));
    }
    List<IndexState> others = list().stream().filter(index -> index.path().equals(path)).toList();
    IndexState same =
        name != null
            ? find(name)
            : others.stream()
                .filter(index -> ifNotExists && index.method().equals(kind.name()))
                .findFirst()
                .orElse(null);
    if (same != null) {
      return exists(same.name(), ifNotExists);
    }
    kind.check(SqlText.qualifiedName(path), column.type());
    IndexPolicy.checkColumnName(kind.name(), path);
    String chosen = name == null ? freeName(path) : name;
    checkName(chosen);
    IndexOptions options = new IndexOptions(kind.name(), written);
    IndexDeclaration declared = new IndexDeclaration(chosen, kind, path, options.given());
    declared.check(column.type());
    List<String> warnings = new ArrayList<>();
    if (kind.isVector() && !IndexPolicy.ranksRightly(kind.name(), options.metric().name())) {
      Map<String, String> kept =
          Maps.filterKeys(options.given(), option -> !GRAPH_OPTIONS.contains(option));
      declared = new IndexDeclaration(chosen, IndexKind.IVF_FLAT, path, kept);
      IndexPolicy.checkColumnName(declared.kind().name(), path);
      warnings.add(
          "Under the metric dot, Lance's "
              + kind
              + " misses most neighbours, so index "
              + SqlText.name(chosen)
              + " is an "
              + declared.kind());
    }
    scope.cancellation().progress().beginPhase("Checking the column", 0);
    scope.access().create(declared, scope);
    IndexPolicy.RowIds rowIds =
        scope.access().usesRowIds() ? IndexPolicy.RowIds.STABLE : IndexPolicy.RowIds.ADDRESSES;
    if (!IndexPolicy.ofNew(declared.kind().name(), declared.details(), path, column.type(), rowIds)
        .usable()) {
      warnings.add(
          "Index "
              + SqlText.name(chosen)
              + " serves other Lance programs alone; this driver does without it");
    }
    others.stream()
        .filter(
            other ->
                kind.isVector() ? other.isVector() : kind == IndexKind.INVERTED && other.isText())
        .map(
            other ->
                "Index "
                    + SqlText.name(other.name())
                    + " is over the same column, and Lance searches only one; drop the other")
        .forEach(warnings::add);
    return warnings;
  }

  /** Refuses a new index in the place of one that exists, or else returns the warning for that. */
  public List<String> exists(String name, boolean ifNotExists) {
    if (!ifNotExists) {
      throw taken(name);
    }
    return List.of(String.valueOf(taken(name).getMessage()));
  }

  private QueryException taken(String name) {
    return SqlState.TABLE_EXISTS
        .error("Table " + table.location() + " has an index " + SqlText.name(name) + " already")
        .about(name);
  }

  /** Returns the unique, partial and composite indexes, which never have files. */
  public static List<Constraint.Index> declaredIn(Relation table) {
    return ImmutableList.copyOf(
        Iterables.filter(table.constraints().declared(), Constraint.Index.class));
  }

  /** Returns the names of a table's indexes of both kinds, and of its keys, which count as such. */
  public static List<String> namesIn(Relation table) {
    return Stream.concat(
            table.indexes().stream().map(TableIndex::name),
            Constraints.listOf(table).stream()
                .filter(each -> each.isUnique() || each instanceof Constraint.Index)
                .map(Constraint::name))
        .toList();
  }

  /** Drops the index of an exact name. */
  public void drop(String name) {
    scope.access().drop(name, scope);
  }

  /** Gives the index of an exact name another. */
  public void rename(String name, String newName) {
    for (String taken : Names.matching(newName, namesIn(table), each -> each)) {
      if (!taken.equals(name)) {
        throw taken(taken);
      }
    }
    checkName(newName);
    scope.access().rename(name, newName, scope);
  }

  private static void checkName(String name) {
    if (!LanceText.isNameable(name) || name.startsWith("__")) {
      throw SqlState.UNUSABLE_NAME.error("An index cannot be named " + SqlText.name(name));
    }
  }

  /** Builds the indexes whose names pass a test anew. */
  public void rebuild(Predicate<String> names) {
    List<IndexState> chosen = list().stream().filter(index -> names.test(index.name())).toList();
    if (!chosen.isEmpty()) {
      scope.access().rebuild(chosen, scope);
    }
  }

  /** Returns what was asked for of the indexes that this driver has declared. */
  public List<IndexDeclaration> declarations() {
    List<IndexDeclaration> found = new ArrayList<>();
    for (IndexState index : list()) {
      IndexDeclaration declared = scope.access().declarationOf(index);
      if (declared != null) {
        found.add(declared.over(index.path()));
      }
    }
    return found;
  }

  /** Returns the metric of a vector index, or null. */
  public @Nullable Metric metric(IndexState index) {
    int column =
        table.columns().stream()
            .map(TableColumn::name)
            .map(List::of)
            .toList()
            .indexOf(index.path());
    return index.isVector()
            && column >= 0
            && scope.table().column(column).type().kind() == TypeKind.VECTOR
        ? scope.access().metric(index, scope.table().column(column), scope)
        : Metric.of(index);
  }

  /** Returns how many of the table's rows an index does not cover, the uncommitted among them. */
  public long unindexedRows(IndexState index) {
    return scope.access().isCurrent()
        ? index.unindexedRows()
        : table.rowCount() - scope.count(scope.inFragments(index.indexedFragments()));
  }

  private @Nullable IndexState find(String name) {
    List<IndexState> found = Names.matching(name, list(), IndexState::name);
    if (found.size() > 1) {
      throw SqlState.AMBIGUOUS_NAME.error(
          "Index name " + SqlText.name(name) + " is ambiguous; write it in its exact case");
    }
    return Iterables.getFirst(found, null);
  }

  /** Returns the default name of an index over one column or field, which is Lance's. */
  private String freeName(List<String> path) {
    String usual = String.join("_", path).replaceFirst("^_+", "") + "_idx";
    String name = usual;
    for (int number = 1; !Names.matching(name, namesIn(table), each -> each).isEmpty(); number++) {
      name = usual + number;
    }
    return name;
  }
}
