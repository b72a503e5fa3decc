package io.lancejdbc.session;

import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.expr.Parameter;
import io.lancejdbc.engine.function.sequence.Sequences;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.plan.TableResolver;
import io.lancejdbc.plan.validate.StandaloneExpressions;
import io.lancejdbc.plan.validate.View;
import io.lancejdbc.schema.FoundObject;
import io.lancejdbc.schema.LocalObject;
import io.lancejdbc.schema.NameResolver;
import io.lancejdbc.schema.StatementSequences;
import io.lancejdbc.session.config.ConnectionProperty;
import io.lancejdbc.session.execution.Argument;
import io.lancejdbc.session.metadata.CatalogMetadata;
import io.lancejdbc.session.metadata.InformationTable;
import io.lancejdbc.session.metadata.InformationView;
import io.lancejdbc.session.transaction.Snapshots;
import io.lancejdbc.session.transaction.Transaction;
import io.lancejdbc.session.transaction.TransactionView;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.Relation;
import io.lancejdbc.storage.ScanRequest;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.change.UncommittedTable;
import io.lancejdbc.storage.commit.Committer;
import io.lancejdbc.storage.isolation.LockMode;
import io.lancejdbc.storage.isolation.LockedRows;
import io.lancejdbc.storage.objects.StoredView;
import io.lancejdbc.storage.table.Table;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Decides what each table name in a statement means, and which version of it the statement reads.
 */
public final class StatementTables implements TableResolver {
  private final StatementCall call;
  private final NameResolver names;
  private final Snapshots snapshots;

  /** Null in auto-commit. */
  private final @Nullable TransactionView transaction;

  /** Evaluates AS OF, so that {@code now()} there is one instant for the whole statement. */
  private final ExecutionContext clock;

  private final StatementSequences sequences;
  private final Set<TableLocation> viewsMet = ConcurrentHashMap.newKeySet();

  private boolean unsetParametersAllowed;

  StatementTables(StatementCall call, NameResolver names) {
    Transaction open = call.transaction();
    this.call = call;
    this.names = names;
    this.snapshots = new Snapshots(call.session().opener());
    this.transaction = open == null ? null : open.view();
    this.clock = newContext();
    this.sequences =
        new StatementSequences(
            names, call.session().localObjects(), call::checkWritable, this::newContext);
    call.execution().own(sequences::close);
    call.execution().own(snapshots::close);
    call.execution().own(clock::close);
  }

  private ExecutionContext newContext() {
    return new ExecutionContext(
        call.settings().forExecution(), List.of(), call.cancellation(), Map.of());
  }

  Sequences sequences() {
    return sequences;
  }

  /** Lets the current version stand in for an AS OF whose parameter has no value yet. */
  void allowUnsetParameters() {
    unsetParametersAllowed = true;
  }

  @Override
  public Relation relation(TableReference table) {
    if (table instanceof TableReference.Bound bound) {
      int index = bound.parameter();
      if (argument(index).value() instanceof String name) {
        return relation(StandaloneExpressions.table(name));
      }
      throw SqlState.PARAMETER_NOT_SET.error(
          "Parameter " + (index + 1) + " names a table, so it must be set to a string first");
    }
    if (table instanceof TableReference.Versioned asOf) {
      return version(asOf);
    }
    if (table instanceof TableReference.DataFile files) {
      return snapshots.files(files, names);
    }
    InformationView information = InformationView.of(table);
    if (information != null) {
      return new InformationTable(
          information,
          new CatalogMetadata(
              names.catalog(), call.session().opener(), call.session().localObjects()));
    }
    LocalObject local = call.session().localObjects().find(table, names);
    if (local != null) {
      View view = local.view();
      return view != null ? view : resolve(new TableReference.Direct(local.location()));
    }
    return table instanceof TableReference.Named named ? tableOrObject(named) : table(table);
  }

  /** Looks for a view or sequence only where there is no table, so that a table costs no more. */
  private Relation tableOrObject(TableReference.Named name) {
    StatementCache cache = call.session().cache();
    FoundObject temporary = call.session().localObjects().findSequence(name.parts());
    if (temporary != null) {
      return sequences.state(temporary);
    }
    if (cache.wasObject(names.currentSchema(), name) && !names.isTable(name)) {
      FoundObject found = names.findObject(name);
      if (found != null) {
        return object(found);
      }
    }
    try {
      return table(name);
    } catch (QueryException e) {
      FoundObject found = e.state() == SqlState.NO_SUCH_TABLE ? names.findObject(name) : null;
      if (found == null) {
        throw e;
      }
      cache.noteObject(names.currentSchema(), name);
      return object(found);
    }
  }

  private View object(FoundObject found) {
    if (!(found.object() instanceof StoredView view)) {
      return sequences.state(found);
    }
    StatementCache cache = call.session().cache();
    StatementCache.ParsedView parsed =
        cache.view(Objects.requireNonNull(found.schema()), view, names.catalog());
    if (viewsMet.add(parsed.view().location())
        && call.execution().exceedsStackWith(parsed.levels())) {
      cache.noteDeepViewsIn(call.sql());
      call.execution().requireDeepStack();
    }
    return parsed.view();
  }

  private Table table(TableReference table) {
    Table stored = stored(table);
    return stored instanceof UncommittedTable
        ? stored
        : call.config()
            .snapshot()
            .versionOf(stored, number -> snapshots.asOf(stored, number, cancellation()));
  }

  /** A commit that another program has left partial is reported until a writer has heard of it. */
  private Table stored(TableReference table) {
    try {
      return transaction == null ? snapshots.latest(table, names) : transaction.open(table, names);
    } catch (QueryException e) {
      if (call.changes() && e.state() == SqlState.COMMIT_OUTCOME_UNKNOWN) {
        new Committer(names.locate(table), cancellation(), true).settle();
      }
      throw e;
    }
  }

  private Table version(TableReference.Versioned asOf) {
    if (relation(asOf.table()) instanceof View view) {
      throw view.notATable();
    }
    Table current = resolve(asOf.table());
    Object point = Evaluators.value(Expressions.mapLeaves(asOf.point(), this::bind), clock);
    if (point == null && !unsetParametersAllowed) {
      throw SqlState.NULL_NOT_ALLOWED.error("AS OF of table " + current.location() + " is NULL");
    }
    return point == null ? current : snapshots.asOf(current, point, cancellation());
  }

  private Expression bind(Expression leaf) {
    if (!(leaf instanceof Parameter parameter)) {
      return leaf;
    }
    DataType type = parameter.type();
    Argument argument = argument(parameter.index()).readAs(type);
    return new Constant(
        argument.value() == null
            ? null
            : Casts.castValue(argument.value(), argument.type(), type, call.config().zone()),
        type);
  }

  private Argument argument(int index) {
    return index < call.arguments().size() ? call.arguments().get(index) : Argument.NULL;
  }

  @Override
  public void noteRead(Table table, ScanRequest request, ExecutionContext context) {
    if (transaction != null) {
      transaction.noteRead(table, request, context);
    }
  }

  @Override
  public boolean lock(Table table, LockedRows rows, LockMode.Wait waits) {
    return transaction == null
        || transaction.lock(table, rows, waits, call.config().lockTimeout(), cancellation());
  }

  @Override
  public PushdownMode pushdown() {
    return call.config().pushdown();
  }

  @Override
  public Cancellation cancellation() {
    return call.cancellation();
  }

  @Override
  public boolean exactSearch() {
    return Boolean.parseBoolean(call.config().get(ConnectionProperty.EXACT_SEARCH));
  }

  @Override
  public void warn(String message) {
    call.execution().warn(message);
  }
}
