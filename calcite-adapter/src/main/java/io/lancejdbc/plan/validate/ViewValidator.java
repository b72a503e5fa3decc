package io.lancejdbc.plan.validate;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.plan.algebra.Algebra;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableLocation;
import java.util.ArrayList;
import java.util.List;

/** Validates a view's query in the place of its name. */
final class ViewValidator {
  private ViewValidator() {}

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
    View view = statement.openViews.peek();
    return view == null ? written : view.tables().getOrDefault(written, written);
  }

  /** A view keeps its columns when a table under its {@code *} gains others. */
  private static ValidatedQuery asDefined(ValidatedQuery relation, View view) {
    List<String> names = view.columns().stream().map(TableColumn::name).toList();
    if (relation.names().equals(view.labels())) {
      return relation.renamed(view.location().name(), names);
    }
    List<ColumnRef> all = Algebra.columns(relation.node());
    List<Expression> kept = new ArrayList<>();
    for (String label : view.labels()) {
      int position = relation.names().indexOf(label);
      if (position < 0 || position != relation.names().lastIndexOf(label)) {
        throw SqlState.NO_SUCH_COLUMN.error(
            "its query no longer has one column "
                + SqlText.name(label)
                + "; create the view again");
      }
      kept.add(all.get(position));
    }
    return ValidatedQuery.of(Algebra.project(relation.node(), kept, names), names);
  }
}
