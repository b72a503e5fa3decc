package io.lancejdbc.parser;

import io.lancejdbc.engine.cast.Intervals;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.text.ValueText;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.storage.Constraint;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Checks and assembles the clauses of statements while they are parsed. */
public final class Clauses {
  private static final Set<String> AFTER_TABLE =
      Set.of(
          "", ";", ",", ".", "(", "using", "add", "alter", "create", "drop", "rename", "set",
          "reset");

  private Clauses() {}

  /** The words that may end a constraint. */
  public record Attributes(boolean deferrable, boolean initiallyDeferred) {
    public Constraint.Timing timing() {
      return initiallyDeferred
          ? Constraint.Timing.INITIALLY_DEFERRED
          : deferrable ? Constraint.Timing.INITIALLY_IMMEDIATE : Constraint.Timing.NOT_DEFERRABLE;
    }
  }

  public static QueryException unsupported(String message) {
    return SqlState.NOT_SUPPORTED.error(message);
  }

  public static void refuse(boolean present, String message) {
    if (present) {
      throw unsupported(message);
    }
  }

  /** Refuses a column whose clauses contradict each other. */
  public static void checkColumn(boolean consistent, String column, String problem) {
    if (!consistent) {
      throw SqlState.SYNTAX_ERROR.error("Column " + SqlText.name(column) + " " + problem);
    }
  }

  /** Returns the type that a word such as SERIAL stands for; null for any other word. */
  public static @Nullable DataType serialType(String word) {
    return switch (word.toLowerCase(Locale.ROOT)) {
      case "smallserial", "serial2" -> DataType.SMALLINT;
      case "serial", "serial4" -> DataType.INTEGER;
      case "bigserial", "serial8" -> DataType.BIGINT;
      default -> null;
    };
  }

  /** Tells whether this token after ONLY makes that word a table's name. */
  public static boolean followsTable(String token) {
    return AFTER_TABLE.contains(token.toLowerCase(Locale.ROOT));
  }

  public static void addOption(Map<String, String> options, String key, @Nullable String value) {
    if (value == null || options.put(key, value) != null) {
      throw SqlState.SYNTAX_ERROR.error("Option " + SqlText.name(key) + " needs exactly one value");
    }
  }

  public static String lanceLocation(@Nullable String format, @Nullable String location) {
    if (format == null || location == null) {
      throw SqlState.SYNTAX_ERROR.error("An external table needs STORED AS LANCE LOCATION 'uri'");
    }
    refuse(!format.equalsIgnoreCase("lance"), "An external table must be STORED AS LANCE");
    return location;
  }

  /** Explains CREATE TABLE AS by its query. */
  public static SqlStatement explain(Definition definition, boolean analyze) {
    SqlStatement.Query query =
        definition instanceof Definition.CreateTable create ? create.query() : null;
    if (query == null) {
      throw unsupported("Only a statement that has a query can be explained");
    }
    refuse(analyze, "EXPLAIN ANALYZE would create the table; leave ANALYZE out");
    return new SqlStatement.Explain(query, false);
  }

  public static Definition comment(List<String> name, boolean onColumn, @Nullable String text) {
    int tableParts = onColumn ? name.size() - 1 : name.size();
    if (tableParts == 0) {
      throw SqlState.SYNTAX_ERROR.error("COMMENT ON COLUMN needs a name of the form table.column");
    }
    return new Definition.Comment(
        new TableReference.Named(List.copyOf(name.subList(0, tableParts))),
        onColumn ? name.get(tableParts) : null,
        text);
  }

  /** Reads {@code (a, b) = (x, y)}. */
  public static List<ChangeSyntax.Assignment> assignments(List<String> columns, SqlNode value) {
    List<ChangeSyntax.Assignment> assignments = new ArrayList<>();
    List<SqlNode> values =
        SqlExtension.syntaxOf(value) instanceof Syntax.Row row ? row.values() : List.of(value);
    if (values.size() != columns.size()) {
      throw SqlState.SYNTAX_ERROR.error("SET needs one value in parentheses for each column");
    }
    for (int i = 0; i < columns.size(); i++) {
      assignments.add(new ChangeSyntax.Assignment(List.of(columns.get(i)), values.get(i)));
    }
    return assignments;
  }

  public static Duration retention(Constant count, String unit) {
    String text =
        ValueText.format(Objects.requireNonNull(count.value()), count.type(), ZoneOffset.UTC);
    List<Constant> parts = Intervals.parse(text + " " + unit, null, null);
    if (parts.size() == 1 && parts.get(0).value() instanceof Duration duration) {
      return duration;
    }
    throw SqlState.INVALID_ARGUMENT.error("RETAIN takes weeks, days, hours, minutes or seconds");
  }

  /** Reads {@code FLOOR(time TO unit)}. */
  public static Syntax floorTo(String function, List<SqlNode> arguments, String unit) {
    if (!function.equalsIgnoreCase("floor") || arguments.size() != 1) {
      throw SqlState.SYNTAX_ERROR.error("Only FLOOR takes TO and a unit");
    }
    SqlNode text = new SqlExtension(new Syntax.Literal(Constant.of(unit)), SqlParserPos.ZERO);
    return new Syntax.Operation("date_trunc", List.of(text, arguments.get(0)));
  }

  /** Returns the query of one version of a table. */
  public static SqlStatement.Query selectVersion(
      TableReference table, Syntax.AsOf version, String text, int parameterCount) {
    SqlNode from = new SqlExtension(new Syntax.Table(table, version), SqlParserPos.ZERO);
    Syntax all = new Syntax.Star(List.of(), List.of(), List.of());
    return new SqlStatement.Query(select(List.of(all), from), text, parameterCount);
  }

  /** Returns the query of some columns of a table, or of all. */
  public static SqlStatement.Query selectFrom(
      TableReference table, @Nullable List<String> columns) {
    List<Syntax> items = new ArrayList<>();
    if (columns == null) {
      items.add(Syntax.Star.ALL);
    } else {
      for (String name : columns) {
        items.add(new Syntax.SelectItem(new SqlIdentifier(name, SqlParserPos.ZERO), null, name));
      }
    }
    SqlNode from = new SqlExtension(new Syntax.Table(table, null), SqlParserPos.ZERO);
    return new SqlStatement.Query(select(items, from), "", 0);
  }

  /** Returns a SELECT that has no other clause than FROM. */
  public static SqlNode select(List<Syntax> items, @Nullable SqlNode from) {
    SqlParserPos nowhere = SqlParserPos.ZERO;
    SqlNodeList list = new SqlNodeList(nowhere);
    items.forEach(item -> list.add(new SqlExtension(item, nowhere)));
    return new SqlSelect(
        nowhere, null, list, from, null, null, null, null, null, null, null, null, null);
  }
}
