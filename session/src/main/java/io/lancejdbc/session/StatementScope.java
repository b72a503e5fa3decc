package io.lancejdbc.session;

import io.lancejdbc.command.ChangeBuffer;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.SessionControl;
import io.lancejdbc.command.constraint.CatalogTables;
import io.lancejdbc.command.constraint.ConstraintTexts;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.function.lock.AdvisoryLocks;
import io.lancejdbc.engine.function.sequence.Sequences;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.parser.SqlStatement;
import io.lancejdbc.plan.QueryPlan;
import io.lancejdbc.plan.ResultColumn;
import io.lancejdbc.plan.TableResolver;
import io.lancejdbc.plan.validate.Relations;
import io.lancejdbc.schema.LocalObjects;
import io.lancejdbc.schema.NameResolver;
import io.lancejdbc.session.config.MultiTableCommit;
import io.lancejdbc.session.execution.Argument;
import io.lancejdbc.session.execution.Signature;
import io.lancejdbc.session.transaction.TemporaryDefinitions;
import io.lancejdbc.storage.TableExpressions;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.catalog.Catalog;
import io.lancejdbc.storage.catalog.TableOpener;
import io.lancejdbc.storage.commit.CommitWatcher;
import io.lancejdbc.storage.commit.joint.CatalogCommits;
import io.lancejdbc.storage.search.NearestRequest;
import io.lancejdbc.storage.table.Clones;
import io.lancejdbc.storage.table.ForeignKeys;
import io.lancejdbc.storage.table.Staging;
import io.lancejdbc.storage.table.Table;
import io.lancejdbc.storage.table.Warnings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One attempt of a statement: the names and snapshots that it sees, and its plans. */
public final class StatementScope implements CommandContext {
  private final StatementCall call;
  private final NameResolver names;
  private final StatementTables tables;
  private List<Argument> arguments;
  private @Nullable Staging staging;
  private @Nullable TemporaryDefinitions temporary;

  public StatementScope(StatementCall call) {
    this.call = call;
    this.names = call.newNames();
    this.tables = new StatementTables(call, names);
    this.arguments = call.arguments();
  }

  @Override
  public Catalog catalog() {
    return names.catalog();
  }

  @Override
  public TableOpener opener() {
    return call.session().opener();
  }

  @Override
  public LocalObjects localObjects() {
    return call.session().localObjects();
  }

  @Override
  public NameResolver names() {
    return names;
  }

  @Override
  public StatementTables tables() {
    return tables;
  }

  @Override
  public Table latest(TableLocation table) {
    Table opened =
        staging != null && staging.covers(table)
            ? staging.openLatest()
            : opener().open(table, call.cancellation());
    call.execution().own(opened::close);
    return opened;
  }

  /** Lets the statement redefine temporary tables within a transaction. */
  void allow(TemporaryDefinitions definitions) {
    temporary = definitions;
  }

  @Override
  public Table toRedefine(TableLocation table) {
    return latest(
        temporary != null && localObjects().isTemporary(table)
            ? temporary.prepare(table, opener(), newExecution())
            : table);
  }

  @Override
  public void inOneCommit(Table table, Runnable work) {
    try (Staging staged = table.definitions(newExecution()).stage()) {
      staging = staged;
      work.run();
      staged.publish();
    } finally {
      staging = null;
    }
  }

  @Override
  public SessionControl session() {
    return new SessionState(call, this);
  }

  @Override
  public @Nullable ChangeBuffer transaction() {
    return call.transaction();
  }

  /** Plans a statement without running it. */
  public Signature describe(ParsedSql statement) {
    List<ResultColumn> columns = statement.command().columns();
    boolean planned = statement.returnsRows() && columns.isEmpty();
    if (!planned && statement.parameterCount() == 0) {
      return new Signature(List.of(), columns);
    }
    tables.allowUnsetParameters();
    QueryPlan plan = plan(statement.query());
    return new Signature(plan.parameterTypes(), planned ? plan.columns() : columns);
  }

  @Override
  public QueryPlan plan(SqlStatement.Query query) {
    if (arguments.stream().anyMatch(argument -> argument.instant() != null)) {
      chooseTimestampReadings(query);
    }
    return plan(query, arguments);
  }

  private QueryPlan plan(SqlStatement.Query query, List<Argument> values) {
    List<@Nullable DataType> types =
        new ArrayList<>(Collections.nCopies(query.parameterCount(), null));
    for (int i = 0; i < values.size(); i++) {
      DataType type = values.get(i).type();
      types.set(i, type.kind() == TypeKind.NULL ? null : type);
    }
    var key =
        new StatementCache.PlanKey(
            call.sql(), query.returning(), call.settings().schema(), types, call.maxRows());
    return call.session().cache().plan(key, query, tables);
  }

  /** Reads each {@code java.sql.Timestamp} as a local time or an instant, as the query expects. */
  private void chooseTimestampReadings(SqlStatement.Query query) {
    List<Argument> given = arguments;
    List<Argument> untyped =
        given.stream()
            .map(argument -> argument.instant() == null ? argument : Argument.NULL)
            .toList();
    try {
      List<DataType> expected = plan(query, untyped).parameterTypes();
      arguments =
          IntStream.range(0, given.size())
              .mapToObj(i -> given.get(i).readAs(expected.get(i)))
              .toList();
    } catch (QueryException e) {
      // The query may need the arguments' own types. Planning with those reports any real fault.
      if (!e.state().code().startsWith("42")) {
        throw e;
      }
    }
  }

  @Override
  public ExecutionContext bind(QueryPlan plan) {
    return newExecution(
        Argument.valuesAs(arguments, plan.parameterTypes(), call.config().zone()), Map.of());
  }

  @Override
  public ExecutionContext newExecution(Map<Class<?>, Object> services) {
    return newExecution(List.of(), services);
  }

  private ExecutionContext newExecution(
      List<@Nullable Object> values, Map<Class<?>, Object> services) {
    Map<Class<?>, Object> all = new HashMap<>(services);
    all.putIfAbsent(TableResolver.class, tables);
    all.put(Relations.class, new Relations(tables::relation));
    if (staging != null) {
      all.put(Staging.class, staging);
    }
    all.put(Sequences.class, tables.sequences());
    all.put(
        AdvisoryLocks.class,
        call.session()
            .locks()
            .forStatement(call.cancellation(), call.config().lockTimeout(), call::checkWritable));
    all.put(Clones.class, catalog().clones());
    all.put(NearestRequest.Effort.class, call.config().searchEffort());
    if (call.config().indexUpkeep()) {
      all.put(CommitWatcher.class, call.session().upkeep());
    }
    all.put(TableExpressions.class, ConstraintTexts.INSTANCE);
    all.put(
        ForeignKeys.class,
        new ForeignKeys(new CatalogTables(catalog(), localObjects(), this::latest)));
    all.put(MultiTableCommit.class, call.config().multiTableCommit());
    all.put(CatalogCommits.class, catalog().commits());
    all.putIfAbsent(Warnings.class, new Warnings(tables::warn));
    ExecutionContext context =
        new ExecutionContext(call.settings().forExecution(), values, call.cancellation(), all);
    call.execution().own(context::close);
    return context;
  }
}
