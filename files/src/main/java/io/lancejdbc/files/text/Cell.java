package io.lancejdbc.files.text;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.text.ValueText;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.files.source.SourceFile;
import org.jspecify.annotations.Nullable;

/** A value with its file, line and column. */
public record Cell(SourceFile file, long line, String column, @Nullable String text) {
  public QueryException error(SqlState state, String problem) {
    return file.at(line, SqlText.name(column), state.error(problem));
  }

  QueryException ambiguous(SqlState state, String readings, String remedy) {
    return error(
            state,
            ValueText.excerpt(String.valueOf(text))
                + " is ambiguous: "
                + readings
                + ", and no other value settles it")
        .withRemedy("set the option " + remedy);
  }
}
