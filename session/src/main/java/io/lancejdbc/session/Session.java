package io.lancejdbc.session;

import io.lancejdbc.command.HeldRows;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.operator.LimitNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.plan.ResultColumn;
import io.lancejdbc.schema.LocalObject;
import io.lancejdbc.schema.LocalObjects;
import io.lancejdbc.session.config.ConnectionConfig;
import io.lancejdbc.session.config.ConnectionProperty;
import io.lancejdbc.session.config.SessionSettings;
import io.lancejdbc.session.execution.Argument;
import io.lancejdbc.session.execution.Cursor;
import io.lancejdbc.session.execution.Execution;
import io.lancejdbc.session.execution.Failures;
import io.lancejdbc.session.execution.Outcome;
import io.lancejdbc.session.execution.Signature;
import io.lancejdbc.session.metadata.CatalogMetadata;
import io.lancejdbc.session.transaction.Transactions;
import io.lancejdbc.storage.SchemaPath;
import io.lancejdbc.storage.SharedAllocator;
import io.lancejdbc.storage.catalog.Catalog;
import io.lancejdbc.storage.catalog.TableOpener;
import io.lancejdbc.storage.lock.ConnectionLocks;
import io.lancejdbc.storage.upkeep.IndexUpkeep;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One connection's catalog, settings, transaction and running statements: the driver's one entry
 * point. Any thread may call any method.
 */
public final class Session implements AutoCloseable {
  private final Catalog catalog;
  private final TableOpener opener;
  private final StatementCache cache = new StatementCache();
  private final LocalObjects localObjects;
  private final Set<Execution> executions = new HashSet<>();
  private final Transactions transactions;
  private final IndexUpkeep upkeep;
  private final ConnectionLocks locks;
  private final Object closing = new Object();
  private volatile SessionSettings settings;
  private volatile boolean closed;
  private boolean released;
  private volatile boolean readOnly;

  private Session(ConnectionConfig config, Catalog catalog, TableOpener opener) {
    this.catalog = catalog;
    this.opener = opener;
    this.localObjects = new LocalObjects(cache::forgetPlans);
    this.transactions = new Transactions(opener, localObjects);
    this.settings = new SessionSettings(config, SchemaPath.ROOT);
    this.locks = new ConnectionLocks(catalog, opener);
    this.upkeep = new IndexUpkeep(config.catalogOptions().location(), localObjects::isTemporary);
  }

  public static Session open(ConnectionConfig config) {
    SharedAllocator.prepare();
    TableOpener opener = new TableOpener();
    Session session = null;
    try {
      session = new Session(config, Catalog.open(config.catalogOptions()), opener);
      if (!config.schema().equals(SchemaPath.ROOT.jdbcName())) {
        session.useSchema(config.schema());
      }
      return session;
    } catch (Throwable failure) {
      if (session == null) {
        opener.close();
      } else {
        session.close();
      }
      throw failure;
    }
  }

  public ConnectionConfig config() {
    return settings.config();
  }

  /** Tells whether the session is open, and a remote catalog answers; zero means no limit. */
  public boolean isValid(Duration limit) {
    return !isClosed() && catalog.answersWithin(limit);
  }

  /** Returns the catalog's {@code LanceNamespace}; null for a single dataset. */
  public @Nullable Object namespaceClient() {
    return catalog.lendClient(this::isReadOnly);
  }

  public CatalogMetadata metadata() {
    checkOpen();
    return new CatalogMetadata(catalog, opener, localObjects);
  }

  /** Returns the JDBC name of the current schema. */
  public String schema() {
    return settings.schema().jdbcName();
  }

  /** Makes the schema of this JDBC name current; without a name, the one given at connect. */
  public void useSchema(@Nullable String name) {
    List<String> written = List.of(config().with(ConnectionProperty.SCHEMA.key(), name).schema());
    try (Execution execution = begin(Duration.ZERO)) {
      SchemaPath path =
          execution.work(() -> StatementCall.of(this, execution).newNames().schema(written));
      change(current -> current.withSchema(path));
    }
  }

  public ParsedSql parse(String sql) {
    return cache.parse(sql, new Cancellation());
  }

  /** Plans a statement without running it. {@link Argument#NULL} stands for a missing value. */
  public Signature describe(ParsedSql statement, List<Argument> arguments) {
    try (Execution execution = begin(Duration.ZERO)) {
      chooseStack(execution, statement);
      return execution.start(
          () ->
              new StatementScope(StatementCall.of(this, execution).with(statement, arguments, 0))
                  .describe(statement));
    }
  }

  /**
   * Returns the handle for one {@link #execute}. A time-out of zero means {@code query_timeout}.
   */
  public Execution begin(Duration timeout) {
    return register(new Execution(timeout.isZero() ? config().queryTimeout() : timeout));
  }

  private synchronized Execution register(Execution execution) {
    checkOpen();
    executions.add(execution);
    execution.own(() -> forget(execution));
    return execution;
  }

  /** Takes over rows, and returns a cursor over at most some of them; 0 means all. */
  Cursor hold(HeldRows held, long maxRows) {
    PlanNode rows =
        maxRows == 0
            ? held.rows()
            : new LimitNode(held.rows(), null, new Constant(maxRows, DataType.BIGINT));
    return hold(held.columns(), rows, held::close);
  }

  /**
   * Returns a cursor over rows that a statement has left behind. It has an execution of its own, so
   * that a late cancel or time-out cannot fail a change that is committed.
   */
  public Cursor hold(List<ResultColumn> columns, PlanNode rows, Runnable release) {
    Execution execution = new Execution(Duration.ZERO);
    ExecutionContext context =
        new ExecutionContext(
            settings.forExecution(), List.of(), execution.cancellation(), Map.of());
    execution.own(release);
    execution.own(context::close);
    Cursor cursor =
        new Cursor(execution, Streams.lazy(() -> rows.open(context)), columns, config().zone());
    try {
      register(execution);
    } catch (QueryException e) {
      execution.close();
    }
    return cursor;
  }

  /**
   * Runs a statement; a query as far as its first batch. Unless the outcome is a cursor, the
   * execution holds nothing afterwards.
   *
   * @param arguments a value for each parameter
   * @param maxRows the maximum number of rows to give, or 0 for all
   */
  public Outcome execute(
      Execution execution, ParsedSql statement, List<Argument> arguments, long maxRows) {
    chooseStack(execution, statement);
    Outcome outcome =
        execution.start(
            () -> statement.execute(StatementCall.of(this, execution), arguments, maxRows));
    if (outcome instanceof Cursor cursor) {
      cursor.hasNextBatch();
    } else {
      execution.release();
    }
    return outcome;
  }

  public boolean isAutoCommit() {
    return transactions.isAutoCommit();
  }

  /** Switching auto-commit on commits. */
  public void setAutoCommit(boolean autoCommit, Consumer<String> warnings) {
    if (autoCommit && !isAutoCommit()) {
      commit(warnings);
    }
    transactions.setAutoCommit(autoCommit);
  }

  /** Ends the transaction. If that fails, the transaction is rolled back. */
  public void commit(Consumer<String> warnings) {
    try (Execution execution = begin(Duration.ZERO)) {
      execution.onWarning(warnings);
      execution.work(
          () ->
              new StatementScope(StatementCall.of(this, execution, null))
                  .session()
                  .transactions()
                  .commit());
    }
  }

  public void rollback() {
    transactions.rollback();
  }

  /** Rolls back a transaction that {@code BEGIN} began in auto-commit, if there is one. */
  public void rollbackBegun() {
    try (Execution execution = new Execution(Duration.ZERO)) {
      if (isAutoCommit() && transactions.enter(execution) != null) {
        rollback();
      }
    }
  }

  public boolean isReadOnly() {
    return readOnly || config().readOnly();
  }

  /** Asks to refuse writes. Nothing lifts the {@code read_only} property. */
  public void setReadOnly(boolean readOnly) {
    this.readOnly = readOnly;
  }

  public boolean isClosed() {
    return closed;
  }

  public void checkOpen() {
    if (closed) {
      throw SqlState.CONNECTION_CLOSED.error("The connection is closed");
    }
  }

  /** Refuses new statements and stops the running ones, without waiting for them. */
  public void abort() {
    stop().forEach(Execution::beginClosing);
  }

  /** Stops every statement, waits until each has released its memory, and releases everything. */
  @Override
  public void close() {
    abort();
    synchronized (closing) {
      List<Runnable> steps = new ArrayList<>();
      stop().forEach(execution -> steps.add(execution::close));
      if (!released) {
        released = true;
        steps.add(transactions::rollback);
        steps.add(locks::freeAll);
        steps.add(localObjects::close);
        steps.add(opener::close);
        steps.add(() -> upkeep.close(catalog::close));
      }
      Failures.runAll(steps);
    }
  }

  /** A simple statement stays on the caller's stack, unless a view may expand to a complex one. */
  public void chooseStack(Execution execution, ParsedSql statement) {
    if (execution.exceedsStackWith(statement.levels())
        || cache.hadDeepViews(statement.text())
        || localObjects.all().stream().anyMatch(LocalObject::isView)) {
      execution.useDeepStack();
    }
  }

  Catalog catalog() {
    return catalog;
  }

  ConnectionLocks locks() {
    return locks;
  }

  IndexUpkeep upkeep() {
    return upkeep;
  }

  TableOpener opener() {
    return opener;
  }

  LocalObjects localObjects() {
    return localObjects;
  }

  StatementCache cache() {
    return cache;
  }

  public SessionSettings settings() {
    return settings;
  }

  synchronized void change(UnaryOperator<SessionSettings> change) {
    settings = change.apply(settings);
  }

  public Transactions transactions() {
    return transactions;
  }

  private synchronized List<Execution> stop() {
    closed = true;
    return List.copyOf(executions);
  }

  private synchronized void forget(Execution execution) {
    executions.remove(execution);
  }
}
