package io.lancejdbc.command.constraint;

import com.google.common.collect.Lists;
import io.lancejdbc.engine.cast.Coercion;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.parser.ConstraintSyntax;
import io.lancejdbc.plan.validate.StandaloneExpressions;
import io.lancejdbc.storage.Constraint;
import io.lancejdbc.storage.Constraints;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableName;
import io.lancejdbc.storage.table.ForeignKeys;
import io.lancejdbc.storage.table.Table;
import io.lancejdbc.storage.table.TableDefinition;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Checks constraints as they are written against a table's columns, and gives them names. */
final class ConstraintResolver {
  private final TableName table;
  private final List<TableColumn> columns;
  private final List<Constraint> known;
  private final Set<String> reserved;

  /**
   * Takes the table's constraints so far.
   *
   * @param reserved further names that no default name may take
   */
  ConstraintResolver(
      TableName table, List<TableColumn> columns, List<Constraint> known, Set<String> reserved) {
    this.table = table;
    this.columns = columns;
    this.known = new ArrayList<>(known);
    this.reserved = reserved;
  }

  /** Returns the constraints, with those that were resolved. */
  List<Constraint> all() {
    return known;
  }

  /** Resolves any constraint but a foreign key. */
  Constraint resolve(ConstraintSyntax written) {
    if (written instanceof ConstraintSyntax.PrimaryKey key) {
      if (known.stream().anyMatch(Constraint.PrimaryKey.class::isInstance)) {
        throw SqlState.INVALID_DEFINITION.error(
            "Table " + table + " can have only one primary key");
      }
      List<String> names = keyColumns(columns, key.columns());
      return add(new Constraint.PrimaryKey(name(written, List.of(), "pkey"), names));
    }
    if (written instanceof ConstraintSyntax.Unique key) {
      List<String> names = keyColumns(columns, key.columns());
      return add(new Constraint.Unique(name(written, names, "key"), names));
    }
    if (written instanceof ConstraintSyntax.Check check) {
      String text = unqualified(check.condition());
      List<String> names = columnsOf(condition(text, "CHECK"));
      String name = name(written, names.size() == 1 ? names : List.of(), "check");
      return add(new Constraint.Check(name, names, text));
    }
    return add(index((ConstraintSyntax.Index) written));
  }

  private Constraint index(ConstraintSyntax.Index written) {
    List<Constraint.Part> parts = new ArrayList<>();
    List<String> labels = new ArrayList<>();
    Set<String> read = new LinkedHashSet<>();
    for (String text : Lists.transform(written.parts(), this::unqualified)) {
      Expression part = immutable(StandaloneExpressions.over(text, columns, "An index"), text);
      String column = part instanceof ColumnRef plain ? columns.get(plain.index()).name() : null;
      if (part.type().kind() == TypeKind.JSON && !written.unique()) {
        // Only the columns of an index are looked up, so a document counts as an expression.
        parts.add(new Constraint.Part(text, false));
      } else {
        TableDefinition.checkKeyType(
            new TableColumn(Objects.requireNonNullElse(column, text), part.type(), true, null));
        parts.add(new Constraint.Part(Objects.requireNonNullElse(column, text), column != null));
      }
      labels.add(
          column != null
              ? column
              : part instanceof Call call
                      && text.matches("(?si)\\(*\\Q" + call.name() + "\\E\\s*\\(.*")
                  ? call.name()
                  : "expr");
      read.addAll(columnsOf(part));
    }
    String where = written.where() == null ? null : unqualified(written.where());
    if (where != null) {
      read.addAll(columnsOf(immutable(condition(where, "WHERE"), where)));
    }
    return new Constraint.Index(
        name(written, labels, "idx"), List.copyOf(read), parts, written.unique(), where);
  }

  /** Removes the table's name from before its columns, so that the text outlives a rename. */
  private String unqualified(String text) {
    if (columns.stream().anyMatch(column -> column.name().equalsIgnoreCase(table.name()))) {
      return text;
    }
    String name =
        Pattern.quote(SqlText.name(table.name()))
            + "|"
            + Pattern.quote(SqlText.quotedName(table.name()));
    return text.replaceAll("(?i)(?<![\\w.])(?:" + name + ")\\s*\\.\\s*|('[^']*'|\"[^\"]*\")", "$1");
  }

  private static Expression immutable(Expression value, String text) {
    if (Expressions.contains(
        value,
        each -> each instanceof Call call && call.volatility() == Call.Volatility.VOLATILE)) {
      throw SqlState.INVALID_OBJECT_DEFINITION.error(
          "An index cannot hold " + text + ", whose value changes by itself");
    }
    return value;
  }

  private Expression condition(String text, String clause) {
    Expression condition = StandaloneExpressions.over(text, columns, clause);
    if (!Coercion.isImplicit(condition, DataType.BOOLEAN)) {
      throw SqlState.TYPE_MISMATCH.error(
          "The condition of " + clause + " must be BOOLEAN, not " + condition.type());
    }
    return condition;
  }

  private List<String> columnsOf(Expression value) {
    return Expressions.columns(value).stream().mapToObj(i -> columns.get(i).name()).toList();
  }

  /** The two halves of a new foreign key. */
  record Halves(Constraint.ForeignKey key, Constraint.Referrer referrer) {}

  /**
   * Resolves a foreign key.
   *
   * @param parent null if that is the table itself
   */
  Halves resolve(
      ConstraintSyntax.ForeignKey written, TableName parentName, @Nullable Table parent) {
    if (table.isTemporary() != parentName.isTemporary()) {
      throw SqlState.INVALID_DEFINITION.error(
          "A foreign key cannot join a temporary table and a stored one");
    }
    List<TableColumn> parentColumns = parent == null ? columns : parent.columns();
    List<String> own = keyColumns(columns, written.columns());
    List<String> referenced =
        referenced(
            written,
            parentName,
            parentColumns,
            parent == null ? known : Constraints.listOf(parent));
    if (own.size() != referenced.size()) {
      throw SqlState.INVALID_FOREIGN_KEY.error(
          "The foreign key has " + own.size() + " columns, but refers to " + referenced.size());
    }
    for (int i = 0; i < own.size(); i++) {
      checkComparable(
          TableColumn.find(columns, own.get(i)),
          TableColumn.find(parentColumns, referenced.get(i)));
    }
    String id = UUID.randomUUID().toString();
    Constraint.ForeignKey key =
        new Constraint.ForeignKey(
            name(written, own, "fkey"),
            own,
            id,
            parent == null ? List.of() : List.of(parentName),
            written.onDelete(),
            written.onUpdate(),
            written.timing());
    known.add(key);
    return new Halves(
        key, new Constraint.Referrer(id, referenced, parent == null ? List.of() : List.of(table)));
  }

  private static List<String> referenced(
      ConstraintSyntax.ForeignKey written,
      TableName parent,
      List<TableColumn> columns,
      List<Constraint> constraints) {
    if (written.parentColumns().isEmpty()) {
      Constraint key =
          constraints.stream()
              .filter(Constraint.PrimaryKey.class::isInstance)
              .findFirst()
              .orElseThrow(
                  () ->
                      SqlState.NO_SUCH_OBJECT.error(
                          "Table " + parent + " has no primary key to refer to"));
      return keyColumns(columns, key.columns());
    }
    List<String> names =
        written.parentColumns().stream()
            .map(name -> TableColumn.find(columns, name).name())
            .toList();
    if (Set.copyOf(names).size() < names.size() || ForeignKeys.keyOn(constraints, names) == null) {
      throw SqlState.INVALID_FOREIGN_KEY.error(
          "Table "
              + parent
              + " has no primary key or unique constraint on "
              + names.stream().map(SqlText::name).collect(Collectors.joining(", ")));
    }
    return names;
  }

  private static void checkComparable(TableColumn own, TableColumn referenced) {
    if (!ForeignKeys.areComparable(own.type(), referenced.type())) {
      throw SqlState.TYPE_MISMATCH.error(
          "Column "
              + SqlText.name(own.name())
              + " is "
              + own.type()
              + ", and cannot refer to "
              + SqlText.name(referenced.name())
              + ", which is "
              + referenced.type());
    }
  }

  private static List<String> keyColumns(List<TableColumn> columns, List<String> written) {
    List<String> names =
        written.stream().map(name -> TableDefinition.keyColumn(columns, name)).toList();
    TableDefinition.checkDistinct(names, "The key");
    return names;
  }

  private Constraint add(Constraint constraint) {
    known.add(constraint);
    return constraint;
  }

  /** Returns the written name, or else the one that PostgreSQL gives. */
  private String name(ConstraintSyntax written, List<String> labels, String suffix) {
    String given = written.name();
    if (given != null) {
      checkFree(
          given,
          !(written instanceof ConstraintSyntax.Check
              || written instanceof ConstraintSyntax.ForeignKey));
      return given;
    }
    String stem =
        table.name() + labels.stream().map(label -> "_" + label).collect(Collectors.joining());
    String name = stem + "_" + suffix;
    for (int i = 1; find(name) != null || reserved.contains(name); i++) {
      name = stem + "_" + suffix + i;
    }
    return name;
  }

  /** In PostgreSQL a key has an index, whose name is that of a relation. */
  void checkFree(String name, boolean indexed) {
    if (name.isEmpty()) {
      throw SqlState.UNUSABLE_NAME.error("A name cannot be empty");
    }
    Constraint other = find(name);
    if (other != null) {
      boolean relations = indexed && (other.isUnique() || other instanceof Constraint.Index);
      throw (relations ? SqlState.TABLE_EXISTS : SqlState.OBJECT_EXISTS)
          .error("Table " + table + " already has a constraint or index " + SqlText.name(name))
          .about(name);
    }
  }

  private @Nullable Constraint find(String name) {
    return known.stream()
        .filter(each -> each.name().equalsIgnoreCase(name))
        .findFirst()
        .orElse(null);
  }
}
