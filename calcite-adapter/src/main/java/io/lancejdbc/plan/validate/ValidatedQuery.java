package io.lancejdbc.plan.validate;

import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.plan.algebra.Algebra;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalProject;

/** A validated query: its algebra, and a field for each output column. */
public record ValidatedQuery(RelNode node, List<Field> fields) {
  /** Returns a query of computed columns. */
  static ValidatedQuery of(RelNode node, List<String> names) {
    List<Field> fields = new ArrayList<>();
    for (ColumnRef column : Algebra.columns(node)) {
      fields.add(new Field(names.get(column.index()), column));
    }
    return new ValidatedQuery(node, fields);
  }

  List<String> names() {
    return fields.stream().map(Field::name).toList();
  }

  /** Gives the first columns other names. */
  ValidatedQuery renamed(String owner, List<String> names) {
    return new ValidatedQuery(node, Scope.renamed(owner, fields, names));
  }

  ValidatedQuery castTo(List<DataType> types) {
    if (Algebra.types(node).equals(types)) {
      return this;
    }
    List<Expression> columns = columnValues();
    for (int i = 0; i < types.size(); i++) {
      columns.set(i, Casts.implicit(columns.get(i), types.get(i)));
    }
    RelNode input = node instanceof LogicalProject ? node.getInput(0) : node;
    return of(Algebra.project(input, columns, names()), names());
  }

  /** Returns the select list if there is one, in which a string literal still has no fixed type. */
  List<Expression> columnValues() {
    return node instanceof LogicalProject
        ? Algebra.expressions(node)
        : new ArrayList<>(Algebra.columns(node));
  }
}
