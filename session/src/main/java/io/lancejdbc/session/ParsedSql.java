package io.lancejdbc.session;

import io.lancejdbc.command.Commands;
import io.lancejdbc.command.core.Command;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.parser.Definition;
import io.lancejdbc.parser.Maintenance;
import io.lancejdbc.parser.SqlStatement;
import io.lancejdbc.parser.StatementParser;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A statement whose syntax is right. Its names are resolved at each execution. */
public final class ParsedSql {
  private final String text;
  private final SqlStatement statement;
  private final boolean complex;
  private final @Nullable Command command;

  ParsedSql(String text, Cancellation cancellation) {
    this.text = text;
    StatementParser.Parsed<SqlStatement> parsed = StatementParser.parse(text, cancellation);
    this.statement = parsed.value();
    this.complex = parsed.complex();
    this.command = statement instanceof SqlStatement.Query ? null : Commands.of(statement);
  }

  public int parameterCount() {
    return statement.parameterCount();
  }

  /** Tells whether it gives rows, and not a count. */
  public boolean returnsRows() {
    return command == null || !command.columns().isEmpty();
  }

  /** Tells whether its rows only say what it did, so that it may run as an update. */
  public boolean onlyReports() {
    return command != null && command.onlyReports();
  }

  /** Fails if it gives rows. */
  public void checkGivesCount() {
    if (returnsRows()) {
      throw SqlState.UNEXPECTED_QUERY.error(
          "The statement returns rows; use execute or executeQuery");
    }
  }

  /** Fails if a parameter has no argument. */
  public void checkArguments(List<Argument> arguments) {
    if (arguments.size() < parameterCount()) {
      throw SqlState.PARAMETER_NOT_SET.error(
          "The statement has parameters; use a PreparedStatement");
    }
  }

  /** Tells whether it may need more stack than a caller has. */
  boolean isComplex() {
    return complex;
  }

  /** Returns null unless it is an INSERT, UPDATE, DELETE or MERGE. */
  SqlStatement.@Nullable Change change() {
    return statement instanceof SqlStatement.Change change ? change : null;
  }

  public String text() {
    return text;
  }

  /** Returns the command, or null if this is a query. */
  @Nullable Command command() {
    return command;
  }

  /** Returns the query that this statement is, or that holds its parameters. */
  SqlStatement.Query query() {
    if (statement instanceof Definition.CreateTable create) {
      return Objects.requireNonNull(create.query());
    }
    if (statement instanceof SqlStatement.CopyTo copy) {
      return copy.query();
    }
    if (statement instanceof SqlStatement.Change change) {
      return change.query();
    }
    if (statement instanceof Maintenance.Restore restore) {
      return restore.point();
    }
    if (statement instanceof Maintenance.NameVersion name && name.version() != null) {
      return name.version();
    }
    return statement instanceof SqlStatement.Explain explain
        ? explain.query()
        : (SqlStatement.Query) statement;
  }
}
