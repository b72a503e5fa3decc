package io.lancejdbc.parser;

import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.window.Frame;
import io.lancejdbc.engine.window.FrameBound;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.jspecify.annotations.Nullable;

/**
 * The forms that the driver's grammar adds to Calcite's queries. A name, a parameter and a scalar
 * subquery are Calcite's own nodes.
 */
public sealed interface Syntax {
  /** Tells whether a statement's first token can begin a query. */
  static boolean startsQuery(String token) {
    return Set.of("select", "from", "with", "values", "table", "(")
        .contains(token.toLowerCase(Locale.ROOT));
  }

  /** A value. */
  record Literal(Constant value) implements Syntax {}

  /** An interval of both months and a duration, which no one type holds. */
  record MixedInterval(Constant months, Constant duration) implements Syntax {}

  /** An operator, or a function with a syntax of its own. */
  record Operation(String name, List<SqlNode> arguments) implements Syntax {}

  /** A call of a scalar, aggregate or window function, whose name is in lower case. */
  record FunctionCall(
      String name,
      List<SqlNode> arguments,
      boolean star,
      boolean distinct,
      boolean ignoreNulls,
      List<SqlNode> orderBy,
      boolean withinGroup,
      @Nullable SqlNode filter,
      @Nullable Window window)
      implements Syntax {}

  /** {@code name => value}. */
  record NamedArgument(String written, SqlNode value) implements Syntax {
    public String name() {
      return written.toLowerCase(Locale.ROOT);
    }
  }

  /** A cast; a safe one gives NULL for a value that does not convert. */
  record Cast(SqlNode operand, DataType type, boolean safe) implements Syntax {}

  /** {@code (a, b)} or {@code ROW(a, b)}. */
  record Row(List<SqlNode> values) implements Syntax {}

  /** {@code x IN (a, b)}. */
  record InList(SqlNode operand, List<SqlNode> values) implements Syntax {}

  /** {@code x BETWEEN low AND high}. */
  record Between(SqlNode operand, SqlNode low, SqlNode high, boolean symmetric) implements Syntax {}

  /** {@code CASE x WHEN ...}; the branches are pairs of a value and a result, and then ELSE. */
  record SimpleCase(SqlNode operand, List<SqlNode> branches) implements Syntax {}

  /** {@code x = ANY (source)} and its relatives, over a query or an array. */
  record Quantified(SqlNode operand, String comparison, boolean all, SqlNode source)
      implements Syntax {}

  /** An array that a lambda of each element and its position maps or, as a condition, filters. */
  record ArrayLambda(SqlNode array, List<String> names, SqlNode body, boolean filters)
      implements Syntax {}

  /** The count of {@code FETCH FIRST count ROWS WITH TIES}. */
  record WithTies(SqlNode count) implements Syntax {}

  /** {@code EXISTS (query)}. */
  record Exists(SqlNode query) implements Syntax {}

  /** {@code ARRAY (query)}. */
  record ArrayQuery(SqlNode query) implements Syntax {}

  /** An expression of a select list, with the text that it was written as. */
  record SelectItem(SqlNode value, @Nullable String alias, String text) implements Syntax {}

  /** {@code t.* EXCLUDE (names) REPLACE (select items)}. */
  record Star(List<String> qualifier, List<SqlNode> excluded, List<SqlNode> replaced)
      implements Syntax {
    public static final Star ALL = new Star(List.of(), List.of(), List.of());
  }

  /** {@code DISTINCT [ON (keys)]}. */
  record Distinct(List<SqlNode> on) implements Syntax {}

  /** The word ALL in GROUP BY. */
  record GroupByAll() implements Syntax {}

  /** The word ALL in ORDER BY. */
  record OrderByAll() implements Syntax {}

  /** A key of ORDER BY. */
  record OrderItem(SqlNode value, boolean descending, boolean nullsFirst) implements Syntax {}

  /** A definition of the WINDOW clause. */
  record NamedWindow(String name, Window window) implements Syntax {}

  /** A table in FROM. */
  record Table(TableReference reference, @Nullable AsOf version) implements Syntax {}

  /** {@code VERSION AS OF point} or {@code TIMESTAMP AS OF point}. */
  record AsOf(boolean time, SqlNode point) {}

  /** The word DEFAULT as written: a column's default where a value is assigned, else a name. */
  record Default(String word) implements Syntax {}

  /** An INSERT, UPDATE, DELETE or MERGE, after the queries of a WITH clause if it has one. */
  record Change(ChangeSyntax change, @Nullable SqlNodeList with, @Nullable Returning returning)
      implements Syntax {}

  /** A function in FROM, whose name is in lower case. */
  record TableFunction(String name, List<SqlNode> arguments, boolean ordinality)
      implements Syntax {}

  /** An item of FROM that has an alias, or LATERAL before it, or both. */
  record Aliased(SqlNode table, @Nullable String alias, List<String> columns, boolean lateral)
      implements Syntax {}

  /** {@code table TABLESAMPLE BERNOULLI (percent)}. */
  record Sample(SqlNode table, SqlNode percent) implements Syntax {}

  /** What follows OVER; {@code base} names a window that it builds on. */
  record Window(
      @Nullable String base,
      List<SqlNode> partitionBy,
      List<SqlNode> orderBy,
      @Nullable WindowFrame frame) {}

  /** The rows around the current one that a window function sees. */
  record WindowFrame(Frame.Unit unit, Bound start, Bound end, Frame.Exclusion exclusion) {}

  /** One end of a frame. */
  record Bound(FrameBound.Kind kind, @Nullable SqlNode offset) {}
}
