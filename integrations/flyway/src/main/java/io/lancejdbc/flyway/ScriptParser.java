package io.lancejdbc.flyway;

import java.io.IOException;
import java.util.regex.Pattern;
import org.flywaydb.core.api.configuration.Configuration;
import org.flywaydb.core.internal.parser.Parser;
import org.flywaydb.core.internal.parser.ParserContext;
import org.flywaydb.core.internal.parser.ParsingContext;
import org.flywaydb.core.internal.parser.PeekingReader;
import org.flywaydb.core.internal.parser.Token;
import org.flywaydb.core.internal.parser.TokenType;

/** Adds the quotes that Flyway's own parser lacks, so that it cuts no statement inside them. */
final class ScriptParser extends Parser {
  private static final int PEEK_DEPTH = 3;
  private static final Pattern OPENING = Pattern.compile("e'|\\$[$_\\p{L}]");

  ScriptParser(Configuration configuration, ParsingContext context) {
    super(configuration, context, PEEK_DEPTH);
  }

  @Override
  protected char getAlternativeIdentifierQuote() {
    return '`';
  }

  @Override
  protected boolean isAlternativeStringLiteral(String peek) {
    return OPENING.matcher(peek).lookingAt();
  }

  @Override
  protected Token handleAlternativeStringLiteral(
      PeekingReader reader, ParserContext context, int position, int line, int column)
      throws IOException {
    if (reader.read() == '$') {
      String mark = '$' + reader.readUntilIncluding('$');
      reader.swallowUntilExcluding(mark);
      reader.swallow(mark.length());
    } else {
      reader.swallow();
      reader.swallowUntilIncludingWithEscape('\'', true, '\\');
    }
    return new Token(
        TokenType.STRING, position, line, column, null, null, context.getParensDepth());
  }
}
