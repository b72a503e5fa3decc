package io.lancejdbc.parser;

import com.google.common.base.Ascii;
import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableSet;
import io.lancejdbc.engine.error.Limit;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.parser.impl.LanceSqlParserImpl;
import io.lancejdbc.parser.impl.LanceSqlParserImplConstants;
import io.lancejdbc.parser.impl.ParseException;
import io.lancejdbc.parser.impl.Token;
import io.lancejdbc.parser.impl.TokenMgrError;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlAbstractParserImpl;

/** Parses SQL text, and reports syntax errors. */
public final class StatementParser {
  private static final int MAX_QUOTED_CHARACTERS = 40;
  private static final Pattern LEXER_POSITION = Pattern.compile("line (\\d+), column (\\d+)");
  private static final Supplier<Set<String>> RESERVED_WORDS =
      Suppliers.memoize(StatementParser::findReservedWords);

  private StatementParser() {}

  /** Parses one statement, which may end in a semicolon. */
  public static SqlStatement parse(String sql) {
    return parse(sql, new Cancellation()).value();
  }

  public static Parsed<SqlStatement> parse(String sql, Cancellation cancellation) {
    return parse(sql, cancellation, LanceSqlParserImpl::LanceStatement);
  }

  /**
   * What a text says.
   *
   * @param levels how deep its tree is at most, by which it may need a {@link DeepStack}
   * @param locking whether it has {@code FOR UPDATE} or its like anywhere
   */
  public record Parsed<T>(T value, int levels, boolean locking) {}

  private interface Production<T> {
    T parse(LanceSqlParserImpl parser) throws ParseException;
  }

  private static <T> Parsed<T> parse(
      String sql, Cancellation cancellation, Production<T> production) {
    Limit.CHARACTERS.check(sql.length());
    try {
      return parseHere(sql, cancellation, production);
    } catch (Tokens.NeedsDeepStack e) {
      return DeepStack.call(() -> parseHere(sql, cancellation, production));
    }
  }

  private static <T> Parsed<T> parseHere(
      String sql, Cancellation cancellation, Production<T> production) {
    Tokens tokens = new Tokens(sql, cancellation);
    LanceSqlParserImpl parser = LanceSqlParserImpl.over(tokens);
    try {
      return new Parsed<>(production.parse(parser), tokens.levels(), tokens.isLocking());
    } catch (ParseException e) {
      // Lookahead stops at the token that fits nothing, which may lie beyond the last one taken.
      Token previous = e.currentToken;
      while (previous.next.next != null && previous.next.kind != LanceSqlParserImplConstants.EOF) {
        previous = previous.next;
      }
      Token token = previous.next;
      throw tokens.mayHoldSecrets()
          ? syntaxError("Syntax error in or after OPTIONS", token.beginLine, token.beginColumn)
              .withRemedy("write OPTIONS ('name' 'value', ...)")
          : unexpected(previous, token);
    } catch (TokenMgrError e) {
      throw unreadable(e);
    } catch (CalciteContextException e) {
      throw syntaxError(
          "Syntax error: " + Objects.requireNonNullElse(e.getCause(), e).getMessage(),
          e.getPosLine(),
          e.getPosColumn());
    } catch (QueryException e) {
      cancellation.check();
      throw Positions.locate(e, parser.token.beginLine, parser.token.beginColumn);
    }
  }

  /** Parses one expression, such as a column's default. */
  public static SqlNode parseExpression(String text) {
    return parse(text, new Cancellation(), LanceSqlParserImpl::SqlExpressionEof).value();
  }

  /** Returns, in upper case, the words that need quotes to be names. */
  public static Set<String> reservedWords() {
    return RESERVED_WORDS.get();
  }

  public static boolean isReservedInSql92(String word) {
    return SqlAbstractParserImpl.getSql92ReservedWords().contains(word);
  }

  private static Set<String> findReservedWords() {
    return Arrays.stream(LanceSqlParserImplConstants.tokenImage)
        .filter(image -> image.matches("\"[A-Z_]+\""))
        .map(image -> image.substring(1, image.length() - 1))
        .filter(StatementParser::isReserved)
        .collect(ImmutableSet.toImmutableSet());
  }

  private static boolean isReserved(String word) {
    try {
      LanceSqlParserImpl.over(new Tokens(word, new Cancellation())).ReservedWord();
      return true;
    } catch (ParseException e) {
      return false;
    }
  }

  /** Returns the error for a token that cannot follow the one before it. */
  public static QueryException unexpected(Token previous, Token token) {
    if (token.kind == LanceSqlParserImplConstants.EOF
        || token.kind == LanceSqlParserImplConstants.SEMICOLON) {
      return previous.image == null
          ? SqlState.SYNTAX_ERROR.error("The statement is empty")
          : syntaxError(
              "Syntax error: the statement ends too early",
              previous.endLine,
              previous.endColumn + 1);
    }
    String problem = "Syntax error at " + Ascii.truncate(token.image, MAX_QUOTED_CHARACTERS, "...");
    if (token.kind == LanceSqlParserImplConstants.QUOTE
        || token.kind == LanceSqlParserImplConstants.DOUBLE_QUOTE) {
      problem = "Syntax error: this quote is never closed, or encloses no name";
    } else if (previous.kind == LanceSqlParserImplConstants.SEMICOLON) {
      problem += ": send one statement at a time";
    } else if (reservedWords().contains(token.image.toUpperCase(Locale.ROOT))) {
      return syntaxError(problem, token.beginLine, token.beginColumn)
          .withRemedy("if this is a name, put it in double quotes");
    }
    return syntaxError(problem, token.beginLine, token.beginColumn);
  }

  /** JavaCC's lexer reports its position only in the message. */
  private static QueryException unreadable(TokenMgrError error) {
    String detail = String.valueOf(error.getMessage());
    String problem =
        detail.contains("<EOF>")
            ? "Syntax error: a comment or quote is never closed"
            : "Syntax error at a character that SQL does not use";
    Matcher position = LEXER_POSITION.matcher(detail);
    return position.find()
        ? syntaxError(
            problem, Integer.parseInt(position.group(1)), Integer.parseInt(position.group(2)))
        : SqlState.SYNTAX_ERROR.error(problem);
  }

  private static QueryException syntaxError(String problem, int line, int column) {
    return SqlState.SYNTAX_ERROR.error(problem).at(new QueryException.Position(line, column));
  }
}
