package io.lancejdbc.command;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.parser.SqlStatement;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.plan.QueryPlan;
import io.lancejdbc.plan.TableResolver;
import io.lancejdbc.schema.LocalObjects;
import io.lancejdbc.schema.NameResolver;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.catalog.Catalog;
import io.lancejdbc.storage.catalog.CatalogChanges;
import io.lancejdbc.storage.catalog.TableOpener;
import io.lancejdbc.storage.table.History;
import io.lancejdbc.storage.table.Table;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What one attempt of a command sees of its connection. The session closes all that it hands out.
 */
public interface CommandContext {
  Catalog catalog();

  TableOpener opener();

  LocalObjects localObjects();

  NameResolver names();

  TableResolver tables();

  /** Opens the version of a table that is the latest now, whatever the statement has seen. */
  Table latest(TableLocation table);

  /**
   * Does {@link #latest} for a table that the statement redefines besides its own. A temporary one
   * then has the rows of the open transaction.
   */
  Table toRedefine(TableLocation table);

  /** Publishes what some work commits to a table's definition as one version, or not at all. */
  void inOneCommit(Table table, Runnable work);

  SessionControl session();

  /** Returns where the open transaction keeps its changes; null in auto-commit. */
  @Nullable ChangeBuffer transaction();

  /** Plans a query for the statement's arguments. */
  QueryPlan plan(SqlStatement.Query query);

  /** Returns a context in which the plan's parameters have the statement's arguments. */
  ExecutionContext bind(QueryPlan plan);

  /** Returns a context without parameters, whose services replace the statement's own. */
  ExecutionContext newExecution(Map<Class<?>, Object> services);

  default ExecutionContext newExecution() {
    return newExecution(Map.of());
  }

  default CatalogChanges catalogChanges() {
    return catalog().changes(newExecution());
  }

  /**
   * Does work while no commit that depends on a foreign key to one of some tables can come between
   * its checks and its own commits. A thread may call this again within the work.
   */
  default <T> T excludingReferences(List<TableLocation> parents, Supplier<T> work) {
    List<TableLocation> shared =
        parents.stream()
            .filter(table -> !localObjects().isTemporary(table) && !table.schema().isEmpty())
            .toList();
    return shared.isEmpty()
        ? work.get()
        : catalog().commits().exclusively(shared, newExecution(), work);
  }

  default History history(TableReference table) {
    return tables().resolve(table).history(tables().cancellation());
  }
}
