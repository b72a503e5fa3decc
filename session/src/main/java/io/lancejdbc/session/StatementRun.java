package io.lancejdbc.session;

import io.lancejdbc.command.core.Command;
import io.lancejdbc.command.core.CommandContext;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.parser.SqlStatement;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.plan.QueryPlan;
import io.lancejdbc.plan.TableResolver;
import io.lancejdbc.plan.validate.StandaloneExpressions;
import io.lancejdbc.schema.LocalObject;
import io.lancejdbc.schema.LocalObjects;
import io.lancejdbc.schema.StatementSchemas;
import io.lancejdbc.schema.View;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.SchemaPath;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.TableSnapshot;
import io.lancejdbc.storage.catalog.Catalog;
import io.lancejdbc.storage.change.Retries;
import io.lancejdbc.storage.change.UncommittedTable;
import io.lancejdbc.storage.sdk.write.LostIndexes;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One statement on its way from parsed text to an outcome, under its execution's lock. */
final class StatementRun implements CommandContext, TableResolver {
  private final Session session;
  private final Execution execution;
  private final SessionSettings settings;
  private volatile StatementSchemas schemas;
  private volatile @Nullable Transaction transaction;
  private volatile Map<TableSnapshot, UncommittedTable> changes = Map.of();
  private final TimeTravel timeTravel;
  private @Nullable TemporaryDefinitions temporaries;
  private boolean describing;
  private String sql = "";
  private List<Argument> arguments = List.of();

  StatementRun(Session session, Execution execution) {
    this(session, execution, session.transactions().enter());
  }

  /** Takes over one use of a transaction. */
  StatementRun(Session session, Execution execution, @Nullable Transaction transaction) {
    this.session = session;
    this.execution = execution;
    this.settings = session.settings();
    this.schemas = session.newSchemas(settings, execution.cancellation());
    execution.own(() -> schemas.close());
    this.timeTravel =
        new TimeTravel(session.datasets(), settings.forExecution(), execution.cancellation());
    execution.own(timeTravel::close);
    if (transaction != null) {
      join(transaction);
    }
  }

  private void join(Transaction joined) {
    execution.own(joined::release);
    transaction = joined;
    temporaries = new TemporaryDefinitions(session.localObjects(), joined);
    changes = joined.changes();
  }

  Outcome execute(ParsedSql statement, List<Argument> values, long maxRows) {
    sql = statement.text();
    arguments = values;
    ZoneId zone = settings.config().zone();
    Command command = statement.command();
    if (command == null) {
      Duration staleness = settings.config().maxStaleness();
      if (transaction == null && !staleness.isZero()) {
        join(session.transactions().enterRecent(staleness));
      }
      QueryPlan plan = plan(statement.query(), maxRows);
      return new Cursor(execution, plan.root().open(bind(plan)), plan.columns(), zone);
    }
    Command.Result result = run(command);
    if (result instanceof Command.Count count) {
      return new Outcome.UpdateCount(count.rows(), count.warnings());
    }
    List<List<@Nullable Object>> rows = ((Command.Rows) result).rows();
    if (maxRows > 0 && rows.size() > maxRows) {
      rows = rows.subList(0, (int) maxRows);
    }
    return new Cursor(execution, new FixedRows(command.columns(), rows), command.columns(), zone);
  }

  private Command.Result run(Command command) {
    boolean succeeded = false;
    try {
      Command.Result result = command.run(this);
      succeeded = true;
      return result;
    } finally {
      if (temporaries != null) {
        temporaries.finish(succeeded);
      }
      session.transactions().forgetRecent();
    }
  }

  /** Plans a query without opening it. */
  QueryPlan prepare(ParsedSql query, List<Argument> values) {
    sql = query.text();
    arguments = values;
    return plan(query.query());
  }

  Signature describe(ParsedSql statement, List<Argument> values) {
    describing = true;
    sql = statement.text();
    arguments = values;
    Command command = statement.command();
    if (command != null && statement.parameterCount() == 0) {
      return new Signature(List.of(), command.columns());
    }
    QueryPlan plan = plan(statement.query());
    return new Signature(
        plan.parameterTypes(), command == null ? plan.columns() : command.columns());
  }

  @Override
  public QueryPlan plan(SqlStatement.Query query) {
    return plan(query, 0);
  }

  private QueryPlan plan(SqlStatement.Query query, long maxRows) {
    if (arguments.stream().anyMatch(argument -> argument.instant() != null)) {
      chooseTimestampReadings(query, maxRows);
    }
    return plan(query, arguments, maxRows);
  }

  private QueryPlan plan(SqlStatement.Query query, List<Argument> values, long maxRows) {
    List<@Nullable DataType> types =
        new ArrayList<>(Collections.nCopies(query.parameterCount(), null));
    for (int i = 0; i < values.size(); i++) {
      DataType type = values.get(i).type();
      types.set(i, type.kind() == TypeKind.NULL ? null : type);
    }
    return session
        .cache()
        .plan(new StatementCache.PlanKey(sql, settings.schema(), types, maxRows), query, this);
  }

  /** Asks which type the statement expects of each argument that has two readings. */
  private void chooseTimestampReadings(SqlStatement.Query query, long maxRows) {
    List<Argument> open =
        arguments.stream()
            .map(argument -> argument.instant() == null ? argument : Argument.NULL)
            .toList();
    List<DataType> expected;
    try {
      expected = plan(query, open, maxRows).parameterTypes();
    } catch (QueryException e) {
      if (!e.state().code().startsWith("42")) {
        throw e;
      }
      // The statement needs the arguments' own types, and planning with them reports any real
      // fault.
      return;
    }
    List<Argument> given = arguments;
    arguments =
        IntStream.range(0, given.size())
            .mapToObj(i -> given.get(i).readAs(expected.get(i)))
            .toList();
  }

  @Override
  public ExecutionContext bind(QueryPlan plan) {
    List<@Nullable Object> values =
        Argument.valuesAs(arguments, plan.parameterTypes(), config().zone());
    return newContext(values, Map.of());
  }

  /** Returns a context that is closed with the statement, if not before. */
  ExecutionContext newContext(List<@Nullable Object> values, Map<Class<?>, Object> services) {
    Map<Class<?>, Object> all = new HashMap<>(services);
    all.putIfAbsent(TableResolver.class, this);
    all.put(LostIndexes.class, new LostIndexes(this::warn));
    ExecutionContext context =
        new ExecutionContext(settings.forExecution(), values, execution.cancellation(), all);
    execution.own(context::close);
    return context;
  }

  @Override
  public TableSnapshot resolve(TableReference table) {
    if (table instanceof TableReference.Bound bound) {
      int index = bound.parameter();
      if (index < arguments.size() && arguments.get(index).value() instanceof String name) {
        return resolve(StandaloneExpressions.table(name));
      }
      throw SqlState.PARAMETER_NOT_SET.error(
          "Parameter " + (index + 1) + " names a table, so it must be set to a string first");
    }
    if (table instanceof TableReference.Versioned asOf) {
      TableSnapshot latest = resolve(asOf.table());
      if (latest instanceof View view) {
        throw view.notATable();
      }
      if (latest instanceof InformationTable information) {
        throw information.notStored();
      }
      return timeTravel.resolve(latest, asOf.point(), arguments, describing);
    }
    InformationView information = InformationView.of(table);
    if (information != null) {
      return new InformationTable(
          information, new CatalogMetadata(catalog(), session.datasets(), localObjects()));
    }
    LocalObject local =
        table instanceof TableReference.Named named
            ? session.localObjects().find(named.parts(), schemas::schema)
            : null;
    if (local != null) {
      View view = local.view();
      return view != null ? view : resolve(new TableReference.Direct(local.location()));
    }
    Transaction current = transaction;
    if (table instanceof TableReference.DataFile) {
      return schemas.table(table);
    }
    TableSnapshot latest =
        current == null
            ? schemas.table(table)
            : current.pins().resolve(table, settings, execution.cancellation());
    UncommittedTable changed = changes.get(latest);
    return changed == null ? config().snapshot().versionOf(latest, timeTravel) : changed;
  }

  StatementWrites writes() {
    return new StatementWrites(this, execution.cancellation());
  }

  ConnectionConfig config() {
    return settings.config();
  }

  @Nullable Transaction transaction() {
    return transaction;
  }

  /** Reads the transaction's changes as they are, and not as they were when the statement began. */
  void seeLatestChanges() {
    Transaction current = transaction;
    changes = current == null ? Map.of() : current.changes();
  }

  @Override
  public Cancellation cancellation() {
    return execution.cancellation();
  }

  @Override
  public ExecutionContext newExecution() {
    return newContext(List.of(), Map.of());
  }

  @Override
  public LocalObjects localObjects() {
    return session.localObjects();
  }

  @Override
  public Path tempDirectory() {
    return config().catalogOptions().tempDirectory();
  }

  @Override
  public TableLocation locatePath(String path) {
    return schemas.locate(new TableReference.Located(path));
  }

  @Override
  public void checkUnambiguous(TableReference table) {
    schemas.checkUnambiguous(table);
  }

  @Override
  public void beforeFileAccess() {
    schemas.checkFileAccess();
  }

  @Override
  public void beforeWrite() {
    Transaction current = transaction;
    if (session.isReadOnly()) {
      throw SqlState.READ_ONLY.error(
          "The connection is read-only, by "
              + (config().readOnly() ? "its property read_only" : "setReadOnly"));
    }
    if (!config().snapshot().isEmpty()) {
      throw SqlState.READ_ONLY.error("The connection is read-only while snapshot is set; RESET it");
    }
    if (current != null && current.kind() == Transaction.Kind.READ_ONLY) {
      throw SqlState.READ_ONLY.error("The transaction is read-only; end it first");
    }
  }

  @Override
  public void beforeDefinition(String statement) {
    beforeWrite();
    if (transaction == null) {
      return;
    }
    if (!config().commitsBeforeDefinition()) {
      throw SqlState.REFUSED_IN_TRANSACTION.error(
          statement
              + " cannot be rolled back, and so cannot run in a transaction; run it in auto-commit,"
              + " or set ddl_in_transaction=commit to commit first");
    }
    commit();
    transaction = null;
  }

  @Override
  public void beforeTemporaryDefinition(TableLocation table) {
    beforeWrite();
    if (temporaries != null) {
      temporaries.prepare(table, schemas, newExecution());
    }
  }

  @Override
  public <T> T retrying(Supplier<T> attempt) {
    Retries retries = new Retries(execution.cancellation());
    while (true) {
      try {
        return attempt.get();
      } catch (QueryException e) {
        if (transaction != null) {
          throw e;
        }
        retries.pauseOrThrow(e);
        schemas.close();
        schemas = session.newSchemas(settings, execution.cancellation());
      }
    }
  }

  @Override
  public long change(SqlStatement.Change change) {
    return writes().change(change);
  }

  @Override
  public long insertRows(TableReference table, Operator wholeRows) {
    return writes().insert(table, wholeRows);
  }

  @Override
  public boolean begin(boolean readOnly) {
    return session.transactions().begin(readOnly);
  }

  @Override
  public boolean commit() {
    return session.transactions().commit(newContext(List.of(), Map.of()));
  }

  @Override
  public boolean rollback() {
    return session.transactions().rollback();
  }

  @Override
  public PushdownMode pushdown() {
    return settings.config().pushdown();
  }

  @Override
  public boolean exactSearch() {
    return Boolean.parseBoolean(settings.config().get(ConnectionProperty.EXACT_SEARCH));
  }

  @Override
  public void warn(String message) {
    execution.warn(message);
  }

  @Override
  public Catalog catalog() {
    return session.catalog().cancelledBy(execution.cancellation());
  }

  @Override
  public TableResolver tables() {
    return this;
  }

  @Override
  public SchemaPath schema(List<String> name) {
    return schemas.schema(name);
  }

  @Override
  public void useSchema(SchemaPath schema) {
    session.change(current -> current.withSchema(schema));
  }

  @Override
  public void setProperty(String name, @Nullable String value) {
    if (ConnectionConfig.property(name) == ConnectionProperty.SCHEMA) {
      useSchema(schema(List.of(settings.config().with(name, value).schema())));
    } else {
      session.change(
          current -> new SessionSettings(current.config().with(name, value), current.schema()));
      session.cache().forgetPlans();
    }
  }

  @Override
  public Setting setting(String name) {
    return setting(ConnectionConfig.property(name));
  }

  private Setting setting(ConnectionProperty property) {
    String value = settings.config().get(property);
    Transaction current = transaction;
    if (property == ConnectionProperty.SNAPSHOT && value == null && current != null) {
      value = SharedSnapshot.export(current.pins().all());
    }
    return new Setting(property.key(), value, property.description());
  }

  @Override
  public List<Setting> settings() {
    return Stream.of(ConnectionProperty.values()).map(this::setting).toList();
  }
}
