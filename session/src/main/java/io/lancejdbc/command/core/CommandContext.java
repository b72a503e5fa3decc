package io.lancejdbc.command.core;

import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.parser.SqlStatement;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.plan.QueryPlan;
import io.lancejdbc.plan.TableResolver;
import io.lancejdbc.schema.LocalObjects;
import io.lancejdbc.storage.SchemaPath;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.catalog.Catalog;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one run of a command may see and change of its connection. */
public interface CommandContext {
  Catalog catalog();

  TableResolver tables();

  /** Finds a schema by its written name; the empty name is the current schema. */
  SchemaPath schema(List<String> name);

  void useSchema(SchemaPath schema);

  /** Changes a property; without a value, back to what it was when the connection opened. */
  void setProperty(String name, @Nullable String value);

  /** Returns a property, or fails if there is none of that name. */
  Setting setting(String name);

  List<Setting> settings();

  /** Plans a query for the statement's arguments. */
  QueryPlan plan(SqlStatement.Query query);

  /** Binds the statement's arguments. The context is closed with the statement. */
  ExecutionContext bind(QueryPlan plan);

  Cancellation cancellation();

  /** Returns a context without parameters, which is closed with the statement. */
  ExecutionContext newExecution();

  LocalObjects localObjects();

  Path tempDirectory();

  /** Returns the location of a dataset that SQL names by its path, if the connection allows it. */
  TableLocation locatePath(String path);

  /** Refuses to change a table whose name's qualifier means two schemas. */
  void checkUnambiguous(TableReference table);

  /** Refuses to go on if the connection allows no paths in SQL. */
  void beforeFileAccess();

  /** Refuses to go on if the connection or its transaction is read-only. */
  void beforeWrite();

  /**
   * Guards a change that cannot be rolled back; call it before any table is resolved. In an
   * explicit transaction it refuses, or commits as {@code ddl_in_transaction} says.
   *
   * @param statement its name for the message, such as {@code DROP TABLE}
   */
  void beforeDefinition(String statement);

  /**
   * Guards the alteration of a temporary table, which a transaction allows. Its name may mean
   * another dataset afterwards. Its uncommitted rows are committed if the statement succeeds.
   */
  void beforeTemporaryDefinition(TableLocation table);

  /** Runs work, and in auto-commit runs it again on the latest versions after a conflict. */
  <T> T retrying(Supplier<T> attempt);

  /** Runs an INSERT, UPDATE, DELETE or MERGE, and returns the number of rows that it changed. */
  long change(SqlStatement.Change change);

  /**
   * Adds and closes a stream of rows of a table's types, as INSERT does, and returns their number.
   */
  long insertRows(TableReference table, Operator wholeRows);

  /** Begins a transaction, and returns false if one is under way. */
  boolean begin(boolean readOnly);

  /** Returns false if there is no transaction. */
  boolean commit();

  /** Returns false if there is no transaction. */
  boolean rollback();

  /** A property as SQL may show it, so with no secret in its value. */
  record Setting(String name, @Nullable String value, String description) {}
}
