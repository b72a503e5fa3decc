package io.lancejdbc.storage.define;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.storage.Constraint;
import io.lancejdbc.storage.Constraint.Check;
import io.lancejdbc.storage.Constraint.ForeignKey;
import io.lancejdbc.storage.Constraint.Index;
import io.lancejdbc.storage.Constraint.Part;
import io.lancejdbc.storage.Constraint.Referrer;
import io.lancejdbc.storage.Constraints;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableExpressions;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts a column's new name into constraints, and into their SQL text. */
record ColumnRenaming(
    List<TableColumn> columns, String column, String newName, ExecutionContext context) {
  /** A string, a comment, a quoted name or a word. */
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?s)[eE]'(?:[^'\\\\]|\\\\.|'')*+'|'[^']*+'|--[^\\n]*+|/\\*.*?\\*/"
              + "|(\"(?:[^\"]|\"\")*+\"|`[^`]*+`|[\\p{L}\\p{N}_$]++)");

  /** No column has this name. */
  private static final String PROBE = "`";

  Constraints apply(Constraints old) {
    return new Constraints(
        Lists.transform(old.declared(), this::apply),
        Lists.transform(
            old.referrers(), each -> new Referrer(each.id(), names(each.columns()), each.child())));
  }

  private Constraint apply(Constraint old) {
    if (!old.columns().contains(column)) {
      return old;
    }
    List<String> names = names(old.columns());
    if (old instanceof Check check) {
      return new Check(old.name(), names, text(check.condition()));
    }
    if (old instanceof ForeignKey key) {
      return new ForeignKey(
          old.name(), names, key.id(), key.parent(), key.onDelete(), key.onUpdate(), key.timing());
    }
    if (old instanceof Index index) {
      String where = index.where();
      List<Part> parts = index.parts().stream().map(this::part).toList();
      return new Index(
          old.name(), names, parts, old.isUnique(), where == null ? null : text(where));
    }
    return old instanceof Constraint.Unique
        ? new Constraint.Unique(old.name(), names)
        : new Constraint.PrimaryKey(old.name(), names);
  }

  private Part part(Part old) {
    return new Part(old.isColumn() ? name(old.text()) : text(old.text()), old.isColumn());
  }

  private List<String> names(List<String> old) {
    return old.stream().map(this::name).toList();
  }

  private String name(String old) {
    return old.equals(column) ? newName : old;
  }

  private String text(String old) {
    return TOKEN
        .matcher(old)
        .replaceAll(
            token ->
                Matcher.quoteReplacement(
                    token.group(1) != null && isReference(old, token)
                        ? SqlText.quotedName(newName)
                        : token.group()));
  }

  /**
   * The same word may be a keyword, a function, a field or another column. It is this column if
   * another name for the column in its place gives the same expression.
   */
  private boolean isReference(String text, MatchResult token) {
    String word = token.group();
    if (!word.equalsIgnoreCase(column)
        && !word.equalsIgnoreCase(SqlText.quotedName(column))
        && !word.equalsIgnoreCase("`" + column + "`")) {
      return false;
    }
    int position = Iterables.indexOf(columns, each -> each.name().equals(column));
    List<TableColumn> wider = new ArrayList<>(columns);
    wider.add(new TableColumn(PROBE, columns.get(position).type(), true, null));
    String changed =
        text.substring(0, token.start()) + SqlText.quotedName(PROBE) + text.substring(token.end());
    TableExpressions texts = context.service(TableExpressions.class);
    try {
      return Expressions.mapColumns(
              texts.over(changed, wider), i -> i < columns.size() ? i : position)
          .equals(texts.over(text, columns));
    } catch (QueryException e) {
      return false;
    }
  }
}
