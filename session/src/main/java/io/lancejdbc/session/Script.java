package io.lancejdbc.session;

import io.lancejdbc.command.Command;
import io.lancejdbc.command.HeldRows;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionSettings;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.parser.Returning;
import io.lancejdbc.plan.ResultColumn;
import io.lancejdbc.session.execution.Argument;
import io.lancejdbc.session.execution.Cursor;
import io.lancejdbc.session.execution.Execution;
import io.lancejdbc.session.execution.Failures;
import io.lancejdbc.session.execution.Outcome;
import io.lancejdbc.session.execution.Signature;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The statements of one call, whose syntax is right. Their parameters are numbered through all of
 * them, and an error has its position in the whole text.
 */
public final class Script {
  /** Beyond this much text, statements are parsed again when they run, to bound the heap. */
  private static final int MAX_KEPT_CHARACTERS = 1 << 18;

  private final Session session;
  private final List<Member> members = new ArrayList<>();
  private int parameterCount;
  private int results;

  /** The text of one statement, and where it starts in the whole text. */
  public record Piece(String sql, int line, int column) {
    /** Moves the position of a failure from this statement to the whole text. */
    public QueryException locate(QueryException failure) {
      QueryException.Position own = failure.position();
      if (own == null) {
        return failure;
      }
      int shift = own.line() == 1 ? column - 1 : 0;
      return failure.at(new QueryException.Position(line + own.line() - 1, own.column() + shift));
    }

    private <T> T locating(Supplier<T> work) {
      try {
        return work.get();
      } catch (QueryException e) {
        throw locate(e);
      }
    }
  }

  private record Member(
      Piece piece,
      @Nullable ParsedSql parsed,
      int firstParameter,
      int parameters,
      boolean givesRows) {
    List<Argument> share(List<Argument> all) {
      return all.subList(firstParameter, firstParameter + parameters);
    }
  }

  /** Parses every statement, so that a syntax error in any of them runs none. */
  public Script(Session session, List<Piece> pieces, Cancellation cancellation) {
    this.session = session;
    long characters = 0;
    for (Piece piece : pieces) {
      ParsedSql sql = piece.locating(() -> session.cache().parse(piece.sql(), cancellation));
      ParsedSql kept = characters < MAX_KEPT_CHARACTERS ? sql : null;
      members.add(new Member(piece, kept, parameterCount, sql.parameterCount(), sql.returnsRows()));
      characters += piece.sql().length();
      parameterCount += sql.parameterCount();
      results += sql.returnsRows() ? 1 : 0;
    }
  }

  public int parameterCount() {
    return parameterCount;
  }

  public boolean returnsRows() {
    return results > 0;
  }

  /** Fails unless exactly one statement gives rows. */
  public void checkGivesRows() {
    if (members.isEmpty()) {
      throw SqlState.SYNTAX_ERROR.error("The statement is empty");
    }
    if (results == 0) {
      throw SqlState.NOT_A_QUERY.error(
          "The statement returns no rows; use execute or executeUpdate");
    }
    if (results > 1) {
      throw SqlState.UNEXPECTED_QUERY.error(
          "Several statements return rows; use execute and getMoreResults");
    }
  }

  /** Fails for a query on its own. Among other statements, it is run for its effects. */
  public void checkGivesCount() {
    if (members.size() == 1) {
      ParsedSql only = Objects.requireNonNull(members.get(0).parsed());
      if (!only.onlyReports()) {
        only.checkGivesCount();
      }
    }
  }

  /** Calls an action with each statement and its share of the arguments. */
  public void forEach(List<Argument> arguments, BiConsumer<Piece, List<Argument>> action) {
    members.forEach(member -> action.accept(member.piece(), member.share(arguments)));
  }

  /** Returns the types of all parameters. {@link Argument#NULL} stands for a missing value. */
  public List<DataType> parameterTypes(List<Argument> arguments) {
    return members.stream()
        .filter(member -> member.parameters() > 0 || members.size() == 1)
        .flatMap(member -> describe(member, arguments).parameterTypes().stream())
        .toList();
  }

  /** Returns the columns of the first statement that {@link #returnsRows returns rows}. */
  public List<ResultColumn> columns(List<Argument> arguments) {
    Member first = members.stream().filter(Member::givesRows).findFirst().orElseThrow();
    return describe(first, arguments).columns();
  }

  private Signature describe(Member member, List<Argument> arguments) {
    return member.piece().locating(() -> session.describe(parsed(member), member.share(arguments)));
  }

  private ParsedSql parsed(Member member) {
    return member.parsed() != null ? member.parsed() : session.parse(member.piece().sql());
  }

  /**
   * What the caller wants of each statement.
   *
   * @param keys what a change without RETURNING gives back
   * @param maxRows the most rows of a result, or 0 for all
   * @param returnsKeys whether what a change gives back counts as keys, which have no such limit
   */
  public record Request(@Nullable Returning keys, long maxRows, boolean returnsKeys) {
    long limit(ParsedSql sql) {
      return returnsKeys && sql.change() != null ? 0 : maxRows;
    }
  }

  /**
   * Runs the statements up to the first that fails. Only the last may leave rows to be computed;
   * the other cursors have executions of their own.
   */
  public List<Outcome> execute(Execution execution, List<Argument> arguments, Request request) {
    if (arguments.size() < parameterCount) {
      throw ParsedSql.missingArguments();
    }
    if (members.isEmpty()) {
      execution.release();
      return List.of(new Outcome.UpdateCount(0, List.of(), null));
    }
    Run run = new Run(execution, arguments, request);
    try {
      if (members.size() > 1) {
        execution.useDeepStack();
        execution.work(run::allButLast);
      }
      return run.last();
    } catch (RuntimeException | Error e) {
      run.abandon();
      throw e;
    }
  }

  private final class Run {
    private final Execution execution;
    private final List<Argument> arguments;
    private final Request request;
    private final List<Outcome> outcomes = new ArrayList<>();
    private long heldBytes;
    private boolean began;

    Run(Execution execution, List<Argument> arguments, Request request) {
      this.execution = execution;
      this.arguments = arguments;
      this.request = request;
    }

    Run allButLast() {
      for (Member member : members.subList(0, members.size() - 1)) {
        execution.cancellation().check();
        outcomes.add(member.piece().locating(() -> execution.scoped(() -> runToEnd(member))));
      }
      return this;
    }

    List<Outcome> last() {
      Member member = members.get(members.size() - 1);
      ParsedSql sql = parsed(member).withKeys(request.keys());
      outcomes.add(
          member
              .piece()
              .locating(
                  () ->
                      session.execute(
                          execution, sql, member.share(arguments), request.limit(sql))));
      return outcomes;
    }

    private Outcome runToEnd(Member member) {
      ParsedSql sql = parsed(member).withKeys(request.keys());
      StatementCall call = StatementCall.of(session, execution);
      long limit = request.limit(sql);
      Command.Result result = sql.run(call, member.share(arguments), limit);
      if (result instanceof Command.Count count) {
        began |= sql.isBegin() && count.warnings().isEmpty();
        return sql.outcome(result, call, limit);
      }
      if (result instanceof Command.Returned returned) {
        return new Outcome.UpdateCount(
            returned.count(), List.of(), hold(returned.rows(), Streams.of(List.of()), limit));
      }
      ExecutionSettings settings = call.settings().forExecution();
      if (result instanceof Command.Stream stream) {
        return hold(new HeldRows(stream.plan().columns(), settings), stream.rows(), limit);
      }
      List<ResultColumn> columns = sql.command().columns();
      return hold(
          new HeldRows(columns, settings),
          Cursor.stream(columns, ((Command.Rows) result).rows()),
          limit);
    }

    /** Adds the rest of a result to its rows. All results together get one share of the heap. */
    private Cursor hold(HeldRows held, Operator rest, long limit) {
      try (rest) {
        for (Batch batch = rest.next(); batch != null; batch = rest.next()) {
          execution.cancellation().check();
          held.add(batch);
        }
        heldBytes += held.makeRoomBeside(heldBytes);
      } catch (RuntimeException | Error e) {
        held.close();
        throw e;
      }
      return session.hold(held, limit);
    }

    /** Later statements must not join a transaction whose COMMIT was never reached. */
    void abandon() {
      List<Runnable> steps = new ArrayList<>();
      outcomes.stream()
          .map(Outcome::cursor)
          .filter(Objects::nonNull)
          .forEach(cursor -> steps.add(cursor::close));
      if (began) {
        steps.add(session::rollbackBegun);
      }
      Failures.runAll(steps);
    }
  }
}
