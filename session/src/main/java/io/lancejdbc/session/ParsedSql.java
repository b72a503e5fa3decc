package io.lancejdbc.session;

import io.lancejdbc.command.Command;
import io.lancejdbc.command.Effect;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.parser.ChangeSyntax;
import io.lancejdbc.parser.Returning;
import io.lancejdbc.parser.SqlStatement;
import io.lancejdbc.parser.StatementParser;
import io.lancejdbc.parser.TransactionSyntax;
import io.lancejdbc.session.execution.Argument;
import io.lancejdbc.session.execution.Cursor;
import io.lancejdbc.session.execution.Outcome;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A statement whose syntax is right. Its names are resolved at each execution. */
public final class ParsedSql {
  private final String text;
  private final SqlStatement statement;
  private final int levels;
  private final boolean locking;
  private final Command command;

  private ParsedSql(String text, SqlStatement statement, int levels, boolean locking) {
    this.text = text;
    this.statement = statement;
    this.levels = levels;
    this.locking = locking;
    this.command = Commands.of(statement);
  }

  static ParsedSql of(String text, Cancellation cancellation) {
    StatementParser.Parsed<SqlStatement> parsed = StatementParser.parse(text, cancellation);
    return new ParsedSql(text, parsed.value(), parsed.levels(), parsed.locking());
  }

  /** Makes a change without a RETURNING clause give back keys. Other statements have none. */
  public ParsedSql withKeys(@Nullable Returning keys) {
    SqlStatement.Change change = change();
    if (keys == null || change == null || change.query().returning() != null) {
      return this;
    }
    boolean inserts =
        change.syntax() instanceof ChangeSyntax.Insert
            || change.syntax() instanceof ChangeSyntax.Merge;
    return inserts || !(keys instanceof Returning.Generated)
        ? new ParsedSql(text, change.with(keys), levels, locking)
        : this;
  }

  public int parameterCount() {
    return statement.parameterCount();
  }

  /** Tells whether its text asks for rows. */
  public boolean returnsRows() {
    return isQuery()
        || !command.columns().isEmpty()
        || (change() != null && query().returning() instanceof Returning.Items);
  }

  /** Tells whether its rows only say what it did, so that it may run as an update. */
  public boolean onlyReports() {
    return returnsRows() && command.effect().kind() == Effect.Kind.MAINTENANCE;
  }

  /** Fails if it gives nothing but rows. */
  public void checkGivesCount() {
    if (returnsRows() && change() == null) {
      throw SqlState.UNEXPECTED_QUERY.error(
          "The statement returns rows; use execute or executeQuery");
    }
  }

  /** Fails if a parameter has no argument. */
  public void checkArguments(List<Argument> arguments) {
    if (arguments.size() < parameterCount()) {
      throw missingArguments();
    }
  }

  static QueryException missingArguments() {
    return SqlState.PARAMETER_NOT_SET.error(
        "The statement has parameters; use a PreparedStatement");
  }

  boolean isBegin() {
    return statement instanceof TransactionSyntax.Begin;
  }

  /** Tells whether it may need more stack than a caller has. */
  int levels() {
    return levels;
  }

  /** Returns null unless it is an INSERT, UPDATE, DELETE or MERGE. */
  public SqlStatement.@Nullable Change change() {
    return statement instanceof SqlStatement.Change change ? change : null;
  }

  public String text() {
    return text;
  }

  public boolean isQuery() {
    return statement instanceof SqlStatement.Query;
  }

  public Command command() {
    return command;
  }

  /** Returns the query that this statement is, or that holds its parameters. */
  public SqlStatement.Query query() {
    return Objects.requireNonNull(statement.query());
  }

  /** Runs the statement under its execution's lock, and gives at most some rows; 0 means all. */
  public Outcome execute(StatementCall call, List<Argument> arguments, long maxRows) {
    return outcome(run(call, arguments, maxRows), call, maxRows);
  }

  public Command.Result run(StatementCall call, List<Argument> arguments, long maxRows) {
    return CommandRunner.run(call.with(this, arguments, maxRows), command, locking);
  }

  public Outcome outcome(Command.Result result, StatementCall call, long maxRows) {
    ZoneId zone = call.config().zone();
    if (result instanceof Command.Stream stream) {
      return new Cursor(call.execution(), stream.rows(), stream.plan().columns(), zone);
    }
    if (result instanceof Command.Count count) {
      return new Outcome.UpdateCount(count.rows(), count.warnings(), null);
    }
    if (result instanceof Command.Returned returned) {
      Cursor rows = call.session().hold(returned.rows(), maxRows);
      return new Outcome.UpdateCount(returned.count(), List.of(), rows);
    }
    List<List<@Nullable Object>> rows = ((Command.Rows) result).rows();
    if (maxRows > 0 && rows.size() > maxRows) {
      rows = rows.subList(0, (int) maxRows);
    }
    return new Cursor(
        call.execution(), Cursor.stream(command.columns(), rows), command.columns(), zone);
  }
}
