package io.lancejdbc.plan.validate;

import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.cast.Coercion;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.type.Names;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.parser.SqlStatement;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.plan.algebra.Algebra;
import io.lancejdbc.storage.Relation;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableLocation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Validates a view's query in the place of its name. */
public final class ViewValidator {
  private ViewValidator() {}

  /** Returns the tables and views that a query itself names. */
  public static Set<TableReference> namesIn(
      SqlStatement.Query query,
      Function<TableReference, Relation> tables,
      Cancellation cancellation) {
    StatementContext statement = new StatementContext(tables, List.of(), cancellation);
    statement.validate(query.node());
    return statement.named;
  }

  /** Fails if a view cannot be read over some tables. */
  public static void check(
      View view, Function<TableReference, Relation> tables, Cancellation cancellation) {
    expand(view, new StatementContext(tables, List.of(), cancellation));
  }

  /** Fails if a view cannot be read once a table has lost its primary key. */
  public static void checkWithoutKey(
      View view,
      TableLocation table,
      Function<TableReference, Relation> tables,
      Cancellation cancellation) {
    StatementContext statement = new StatementContext(tables, List.of(), cancellation);
    statement.keyless = table;
    expand(view, statement);
  }

  static FromItem expand(View view, StatementContext statement) {
    if (statement.openViews.stream().anyMatch(open -> open.location().equals(view.location()))) {
      throw SqlState.INVALID_RECURSION.error("View " + view.location() + " reads itself");
    }
    ValidatedQuery relation;
    statement.openViews.push(view);
    try {
      relation = asDefined(statement.validate(view.query().node()), view);
    } catch (QueryException e) {
      throw e.prefixed("In " + view.location() + ": ");
    } finally {
      statement.openViews.pop();
    }
    TableLocation location = view.location();
    return new FromItem(
        relation.node(), Scope.of(location.name(), List.of(location.schema()), relation.fields()));
  }

  /** Returns what a table's name meant when the view that is being validated, if any, was made. */
  static TableReference bound(TableReference written, StatementContext statement) {
    if (statement.openViews.isEmpty()) {
      statement.named.add(written);
    }
    View.Binding binding = binding(written, statement);
    return binding == null ? written : binding.table();
  }

  private static View.@Nullable Binding binding(
      TableReference written, StatementContext statement) {
    View view = statement.openViews.peek();
    return view == null ? null : view.tables().get(written);
  }

  /**
   * Gives a table the name that it had when the view was made, and unless it is an earlier version
   * the columns too. So later ones change neither {@code *} nor the meaning of a name.
   */
  static FromItem asKnown(
      FromItem table, TableReference written, boolean latest, StatementContext statement) {
    View.Binding binding = binding(written, statement);
    if (binding == null || !(written instanceof TableReference.Named named)) {
      return table;
    }
    Scope.Source source = table.scope().sources().get(0);
    List<String> schemas = new ArrayList<>(source.schemas());
    schemas.addAll(TableValidator.qualifiers(named.parts()));
    String name = source.name().equalsIgnoreCase(named.name()) ? source.name() : named.name();
    return new FromItem(
        table.node(),
        Scope.of(name, schemas, latest ? known(source.fields(), binding) : source.fields()));
  }

  private static List<Field> known(List<Field> present, View.Binding binding) {
    List<Field> shown = Names.indexed(present.stream().filter(field -> !field.hidden()).toList());
    List<Field> fields = new ArrayList<>();
    for (Map.Entry<String, String> column : binding.columns().entrySet()) {
      List<Field> found = Names.matching(column.getValue(), shown, Field::name);
      fields.add(
          (found.size() == 1 ? found.get(0) : Field.missing(column.getValue()))
              .named(column.getKey()));
    }
    present.stream().filter(Field::hidden).forEach(fields::add);
    return fields;
  }

  /** A view keeps its columns when a file or a path under its {@code *} gains others. */
  private static ValidatedQuery asDefined(ValidatedQuery relation, View view) {
    List<String> names = view.columns().stream().map(TableColumn::name).toList();
    boolean same = relation.names().equals(view.labels());
    List<ColumnRef> all = Algebra.columns(relation.node());
    List<Expression> kept = new ArrayList<>();
    for (String label : view.labels()) {
      int position = same ? kept.size() : relation.names().indexOf(label);
      if (!same && (position < 0 || position != relation.names().lastIndexOf(label))) {
        throw SqlState.NO_SUCH_COLUMN.error(
            "its query no longer has one column "
                + SqlText.name(label)
                + "; create the view again");
      }
      Expression value = all.get(position);
      kept.add(
          view.kind() == View.Kind.STORED
              ? asStored(value, view.columns().get(kept.size()))
              : value);
    }
    return same && kept.equals(all)
        ? relation.renamed(view.location().name(), names)
        : ValidatedQuery.of(Algebra.project(relation.node(), kept, names), names);
  }

  /** Metadata tells a stored view's types without opening its tables. */
  private static Expression asStored(Expression value, TableColumn column) {
    if (value.type().kind() == column.type().kind()) {
      return value;
    }
    if (!Coercion.isImplicit(value, column.type())) {
      throw SqlState.TYPE_MISMATCH.error(
          "column "
              + SqlText.name(column.name())
              + " was "
              + column.type()
              + " and is now "
              + value.type()
              + "; create the view again");
    }
    return Casts.assign(value, column.type());
  }
}
