package io.lancejdbc.parser;

import io.lancejdbc.engine.error.Limit;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.parser.impl.LanceSqlParserImplTokenManager;
import io.lancejdbc.parser.impl.Token;

/** Gives the parser its tokens, and measures the statement on the way. */
public final class Tokens extends LanceSqlParserImplTokenManager {
  /** A statement within these two limits fits a stack of 256 KB from parsing to execution. */
  private static final int MAX_SIMPLE_NESTING = 6;

  private final Positions positions;
  private final Cancellation cancellation;
  private int count;
  private int openBrackets;
  private int openPrefixes;
  private int dotsInName;
  private int setOperators;
  private boolean locking;
  private int previousKind;
  private boolean external;
  private boolean inCredentials;

  /** A bound on the depth of any tree that is made of the statement. */
  private int levels;

  /** Ends an attempt to parse on the caller's stack. */
  static final class NeedsDeepStack extends RuntimeException {
    private static final long serialVersionUID = 1;

    NeedsDeepStack() {
      super(null, null, false, false);
    }
  }

  Tokens(String sql, Cancellation cancellation) {
    this(new Positions(sql), cancellation);
  }

  private Tokens(Positions positions, Cancellation cancellation) {
    super(new Characters(positions), DQID);
    this.positions = positions;
    this.cancellation = cancellation;
  }

  public Positions positions() {
    return positions;
  }

  /** Tells whether the statement so far may need more stack than a caller has. */
  int levels() {
    return levels;
  }

  /** Tells whether the options of an external table have begun, which no message may quote. */
  boolean mayHoldSecrets() {
    return inCredentials;
  }

  @Override
  public Token getNextToken() {
    cancellation.check();
    Token token = super.getNextToken();
    if (token.kind != EOF && ((Characters) input_stream).extendToDollarQuote()) {
      token.kind = DOLLAR_QUOTED_STRING;
      token.image = input_stream.GetImage();
      token.endLine = input_stream.getEndLine();
      token.endColumn = input_stream.getEndColumn();
    }
    if (token.kind != EOF) {
      Limit.TOKENS.check(++count);
      measure(token.kind);
      external |= count <= 4 && token.kind == EXTERNAL;
      inCredentials |= external && token.kind == OPTIONS;
    }
    return token;
  }

  private void measure(int kind) {
    if (kind != DOT && previousKind != DOT) {
      dotsInName = 0;
    }
    previousKind = kind;
    switch (kind) {
      case DOT -> {
        Limit.NAME_PARTS.check(++dotsInName + 1L);
        // The parts of a name after schema, table and column are nested field accesses.
        if (dotsInName > 2) {
          addLevel();
        }
      }
      case IDENTIFIER,
          QUOTED_IDENTIFIER,
          BACK_QUOTED_IDENTIFIER,
          COMMA,
          AS,
          HOOK,
          NULL,
          QUOTED_STRING,
          UNSIGNED_INTEGER_LITERAL,
          DECIMAL_NUMERIC_LITERAL -> {}
      case RPAREN, RBRACKET, RBRACE -> openBrackets--;
      case LPAREN, LBRACKET, LBRACE -> {
        checkNesting(++openBrackets);
        addLevel();
      }
      default -> addLevel();
    }
  }

  /** Counts something that makes a tree deeper. */
  public void addLevel() {
    levels++;
    if (levels > DeepStack.MAX_SIMPLE_LEVELS && !DeepStack.isCurrent()) {
      throw new NeedsDeepStack();
    }
  }

  /** Counts a set operator, since Calcite takes quadratic time to build the tree of a chain. */
  public void addQuery() {
    Limit.QUERIES.check(++setOperators);
  }

  /** Notes a locking clause. */
  public void markLocking() {
    locking = true;
  }

  boolean isLocking() {
    return locking;
  }

  /** Asks for a deep stack, however short the statement is. */
  public void markComplex() {
    levels = DeepStack.MAX_SIMPLE_LEVELS;
    addLevel();
  }

  /** Begins a form that nests without brackets, such as NOT or CASE. */
  public void enter() {
    checkNesting(++openPrefixes);
  }

  private void checkNesting(int open) {
    Limit.NESTING.check(open);
    if (openBrackets + openPrefixes > MAX_SIMPLE_NESTING) {
      markComplex();
    }
  }

  public void leave() {
    openPrefixes--;
  }
}
