package io.lancejdbc.plan.validate;

import io.lancejdbc.engine.error.Limit;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.type.Names;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.parser.Positions;
import io.lancejdbc.parser.SqlExtension;
import io.lancejdbc.parser.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;

/** Validates the items of a select list, and gives each its label. */
final class SelectList {
  private SelectList() {}

  /** Adds each alias to the validator's list, so that later items and clauses can use it. */
  static List<Field> validate(List<SqlNode> items, ExpressionValidator validator) {
    List<Field> outputs = new ArrayList<>();
    for (SqlNode node : items) {
      try {
        if (SqlExtension.syntaxOf(node) instanceof Syntax.Star star) {
          outputs.addAll(expand(star, validator));
        } else {
          Syntax.SelectItem item = SqlExtension.unwrap(node, Syntax.SelectItem.class);
          outputs.add(item(item, validator));
          if (item.alias() != null) {
            validator.aliases().add(outputs.get(outputs.size() - 1));
          }
        }
        Limit.COLUMNS.check(outputs.size());
      } catch (QueryException e) {
        throw Positions.locate(e, node);
      }
    }
    if (outputs.isEmpty()) {
      throw SqlState.SYNTAX_ERROR.error("The select list has no columns");
    }
    Limit.EXPRESSION_SIZE.check(
        outputs.stream()
            .mapToLong(output -> output.value() instanceof Call call ? call.size() : 1)
            .sum());
    return outputs;
  }

  private static Field item(Syntax.SelectItem item, ExpressionValidator validator) {
    SqlNode value =
        SqlExtension.syntaxOf(item.value()) instanceof Syntax.Default word
            ? new SqlIdentifier(word.word(), item.value().getParserPosition())
            : item.value();
    Field field =
        value instanceof SqlIdentifier name
            ? ColumnNames.resolve(validator, name)
            : new Field(item.text(), validator.validate(item.value()));
    return item.alias() == null ? field : field.named(item.alias());
  }

  private static List<Field> expand(Syntax.Star star, ExpressionValidator validator) {
    List<Field> fields = new ArrayList<>(allFields(star.qualifier(), validator));
    fields.removeIf(Field::hidden);
    Scope starred = new Scope(List.copyOf(fields), validator.scope().sources());
    for (SqlNode node : star.excluded()) {
      List<String> name = ((SqlIdentifier) node).names;
      List<Field> excluded =
          name.size() == 1
              ? Names.matching(name.get(0), starred.fields(), Field::name)
              : Stream.ofNullable(starred.find(name)).toList();
      if (!fields.removeAll(excluded)) {
        throw ColumnNames.unknown(starred, name);
      }
    }
    for (SqlNode node : star.replaced()) {
      if (!(SqlExtension.syntaxOf(node) instanceof Syntax.SelectItem item)
          || item.alias() == null) {
        throw SqlState.SYNTAX_ERROR.error("REPLACE needs items of the form: value AS column");
      }
      Field old = Scope.single(item.alias(), fields);
      if (old == null) {
        throw ColumnNames.unknown(starred, List.of(item.alias()));
      }
      fields.set(fields.indexOf(old), new Field(old.name(), validator.validate(item.value())));
    }
    return fields;
  }

  private static List<Field> allFields(List<String> qualifier, ExpressionValidator validator) {
    if (qualifier.isEmpty()) {
      return validator.scope().fields();
    }
    List<Scope.Source> sources = validator.scope().sources(qualifier);
    if (sources.size() > 1) {
      throw SqlState.AMBIGUOUS_NAME.error(
          "Table " + SqlText.qualifiedName(qualifier) + " is in FROM twice; give it aliases");
    }
    if (sources.size() == 1) {
      return sources.get(0).fields();
    }
    Field struct = ColumnNames.find(validator, qualifier);
    if (struct == null || struct.value().type().kind() != TypeKind.STRUCT) {
      throw ColumnNames.notInFrom(qualifier);
    }
    return struct.value().type().fields().stream()
        .map(member -> Scope.member(struct.value(), member.name()))
        .toList();
  }
}
