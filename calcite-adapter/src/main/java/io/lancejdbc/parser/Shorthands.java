package io.lancejdbc.parser;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.type.DataType;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSetOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Spellings of PostgreSQL and DuckDB that the parser reduces to other forms. */
public final class Shorthands {
  private static final Set<String> TRANSFORMS =
      Set.of("list_transform", "array_transform", "list_apply", "array_apply", "transform");
  private static final Set<String> FILTERS = Set.of("list_filter", "array_filter");
  private static final Set<String> CODE_POINT_COLLATIONS =
      Set.of("c", "posix", "ucs_basic", "binary", "default");
  private static final String BY_NAME = " BY NAME";

  /** No name in a statement is empty, so this one hides no column. */
  private static final String UNWRITTEN_NAME = "";

  private Shorthands() {}

  public static boolean takesLambda(String function) {
    String name = function.toLowerCase(Locale.ROOT);
    return TRANSFORMS.contains(name) || FILTERS.contains(name);
  }

  public static Syntax lambdaCall(
      String function, SqlNode array, List<String> names, SqlNode body) {
    if (names.size() > 2) {
      throw SqlState.SYNTAX_ERROR.error("A lambda takes an element, and may take its position");
    }
    return new Syntax.ArrayLambda(
        array, names, body, FILTERS.contains(function.toLowerCase(Locale.ROOT)));
  }

  /** Reads {@code text LIKE ANY (patterns)}, where they are a list, an array or a query. */
  public static Syntax quantifiedPattern(
      String test, SqlNode text, boolean all, List<SqlNode> written) {
    SqlNode source = written.get(0);
    SqlParserPos position = source.getParserPosition();
    Function<SqlNode, SqlNode> matching =
        pattern -> new SqlExtension(new Syntax.Operation(test, List.of(text, pattern)), position);
    List<SqlNode> patterns =
        written.size() == 1
                && SqlExtension.syntaxOf(source) instanceof Syntax.Operation array
                && array.name().equals("array")
            ? array.arguments()
            : written;
    if (patterns.size() > 1) {
      return new Syntax.Operation(all ? "and" : "or", patterns.stream().map(matching).toList());
    }
    Syntax array =
        source.isA(SqlKind.QUERY)
            ? new Syntax.ArrayQuery(source)
            : new Syntax.Cast(source, DataType.array(DataType.VARCHAR), false);
    Syntax matches =
        new Syntax.ArrayLambda(
            new SqlExtension(array, position),
            List.of(UNWRITTEN_NAME),
            matching.apply(new SqlIdentifier(UNWRITTEN_NAME, position)),
            false);
    return new Syntax.Quantified(
        new SqlExtension(new Syntax.Literal(Constant.TRUE), position),
        "=",
        all,
        new SqlExtension(matches, position));
  }

  /** Reads {@code text COLLATE name}, accepting only names for code point order. */
  public static SqlNode collated(SqlNode text, String collation) {
    checkCollation(collation);
    return text;
  }

  /** Refuses any name but those for code point order. */
  public static void checkCollation(String collation) {
    Clauses.refuse(
        !CODE_POINT_COLLATIONS.contains(collation.toLowerCase(Locale.ROOT)),
        "Strings compare only by code point, as in COLLATE \"C\"; use lower() to ignore case");
  }

  public static SqlSetOperator unionByName(boolean union, boolean all) {
    Clauses.refuse(!union, "Only UNION can be BY NAME");
    SqlSetOperator plain = all ? SqlStdOperatorTable.UNION_ALL : SqlStdOperatorTable.UNION;
    return new SqlSetOperator(plain.getName() + BY_NAME, SqlKind.UNION, plain.getLeftPrec(), all);
  }

  public static boolean isByName(SqlSetOperator operator) {
    return operator.getName().endsWith(BY_NAME);
  }

  /** Returns the driver's name for a setting that SET or SHOW may call by PostgreSQL's. */
  public static String property(String name) {
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "timezone" -> "time_zone";
      case "search_path" -> "schema";
      default -> name;
    };
  }
}
