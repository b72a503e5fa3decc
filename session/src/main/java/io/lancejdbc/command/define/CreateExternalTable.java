package io.lancejdbc.command.define;

import io.lancejdbc.command.Command;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.Effect;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.format.store.LocalPaths;
import io.lancejdbc.format.store.Stores;
import io.lancejdbc.parser.Clauses;
import io.lancejdbc.parser.ConstraintSyntax;
import io.lancejdbc.parser.Definition;
import io.lancejdbc.parser.SqlStatement;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.plan.validate.View;
import io.lancejdbc.schema.LocalObject;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.catalog.CatalogChanges;
import io.lancejdbc.storage.config.Secrets;
import io.lancejdbc.storage.table.Table;
import io.lancejdbc.storage.table.TableDefinition;
import io.lancejdbc.storage.table.TableOptions;
import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code CREATE EXTERNAL TABLE}: a name for a dataset that the catalog does not own. */
record CreateExternalTable(Definition.CreateExternalTable statement) implements Command {
  @Override
  public Effect effect() {
    return Effect.definition("CREATE EXTERNAL TABLE").withoutRetry();
  }

  @Override
  public void validate() {
    if (!statement.constraints().stream()
        .allMatch(each -> each instanceof ConstraintSyntax.PrimaryKey && each.name() == null)) {
      throw SqlState.NOT_SUPPORTED
          .error("An external table declares no constraint but a PRIMARY KEY without a name")
          .withRemedy("add others with ALTER TABLE");
    }
  }

  @Override
  public Result run(CommandContext context) {

    ExternalOptions options = ExternalOptions.parse(statement.options());
    StoredName target = StoredName.ofTable(statement.name(), context);
    if (statement.ifNotExists()
        && (target.table(context) != null
            || context.localObjects().find(target.schema(), target.name()) != null)) {
      return Count.NONE;
    }
    List<String> warnings = new ArrayList<>(target.checkFree(context));
    CatalogChanges changes = changesOf(context);
    if (changes != null) {
      changes.checkNewName(target.schema(), target.name());
    }
    TableLocation path = context.names().locate(new TableReference.Located(statement.location()));
    Map<String, String> settings = new HashMap<>(path.storageOptions());
    settings.putAll(options.storage());
    Table existing = open(at(target, path, settings), context);
    View projection = null;
    Integer rowsPerFile = options.table().rowsPerFile();
    if (existing == null) {
      create(at(target, path, settings), options.table(), context);
    } else {
      existing.options(context.tables().cancellation()).checkAllows(options.table());
      projection = projection(existing, at(target, path, settings));
      if (rowsPerFile != null) {
        settings.put(TableOptions.ROWS_PER_FILE_KEY, rowsPerFile.toString());
      }
    }
    boolean registered =
        projection == null
            && settings.equals(path.storageOptions())
            && changes != null
            && changes.registerTable(target.schema(), target.name(), path.uri());
    if (!registered) {
      context
          .localObjects()
          .put(new LocalObject(target.schema(), at(target, path, settings), projection), null);
      warnings.add(
          "External table "
              + target
              + " lasts only for this connection, because the catalog cannot hold its "
              + (projection != null
                  ? "column list"
                  : settings.equals(path.storageOptions()) ? "location" : "options"));
    }
    return new Count(0, warnings);
  }

  private static TableLocation at(
      StoredName name, TableLocation path, Map<String, String> settings) {
    return new TableLocation(name.schema().jdbcName(), name.name(), path.uri(), settings);
  }

  /** Returns null for a connection to a single dataset, which has no catalog to change. */
  private static @Nullable CatalogChanges changesOf(CommandContext context) {
    return context.catalog().isChangeable() ? context.catalogChanges() : null;
  }

  private static @Nullable Table open(TableLocation location, CommandContext context) {
    try {
      return context.tables().resolve(new TableReference.Direct(location));
    } catch (QueryException e) {
      if (e.state() != SqlState.NO_SUCH_TABLE) {
        throw e;
      }
      return null;
    }
  }

  private void create(TableLocation location, TableOptions options, CommandContext context) {
    String place = SqlText.string(Secrets.redactUri(location.uri()));
    if (statement.columns().isEmpty()) {
      throw SqlState.NO_SUCH_TABLE.error(
          "There is no Lance dataset at " + place + "; give a list of columns to create one");
    }
    if (Stores.isLocal(location.uri())) {
      File folder = LocalPaths.parse(location.uri()).toFile();
      String[] entries = folder.list();
      if (folder.isFile() || (entries != null && entries.length > 0)) {
        throw SqlState.INVALID_ARGUMENT.error(
            place + " is neither a Lance dataset nor an empty folder");
      }
    }
    List<TableColumn> columns =
        NewColumns.declared(
            statement.columns(),
            context.names().schema(new TableReference.Named(statement.name()).qualifier()),
            context);
    TableContents.empty(
            new TableDefinition(columns, statement.primaryKey(), null, options), context)
        .writeTo(location, context);
  }

  /** Checks the column list against the dataset, and returns null if it hides and moves nothing. */
  private @Nullable View projection(Table dataset, TableLocation location) {
    List<TableColumn> columns = new ArrayList<>();
    for (Definition.Column declared : statement.columns()) {
      TableColumn stored = TableColumn.find(dataset.columns(), declared.name());
      checkSame(declared, stored);
      if (columns.contains(stored)) {
        throw SqlState.DUPLICATE_COLUMN.error(
            "Column " + SqlText.name(stored.name()) + " is listed twice");
      }
      columns.add(stored);
    }
    List<String> key =
        statement.primaryKey().stream()
            .map(name -> TableColumn.find(columns, name).name())
            .toList();
    if (!key.isEmpty() && !key.equals(dataset.primaryKey())) {
      throw SqlState.INVALID_DEFINITION.error("The dataset does not have that primary key");
    }
    if (columns.isEmpty() || columns.equals(dataset.columns())) {
      return null;
    }
    List<String> names = columns.stream().map(TableColumn::name).toList();
    SqlStatement.Query query = Clauses.selectFrom(new TableReference.Direct(location), names);
    return View.of(View.Kind.EXTERNAL, location, columns, query);
  }

  private static void checkSame(Definition.Column declared, TableColumn stored) {
    String column = "Column " + SqlText.name(stored.name()) + " of the dataset ";
    if (!declared.type().equals(stored.type())
        && !declared.type().equals(NewColumns.unbounded(stored.type()))) {
      throw SqlState.TYPE_MISMATCH.error(
          column + "is " + stored.type() + ", not " + declared.type());
    }
    if (declared.notNull() && stored.nullable()) {
      throw SqlState.TYPE_MISMATCH.error(column + "admits NULL; leave NOT NULL out");
    }
    if (declared.defaultValue() != null && !declared.defaultValue().equals(stored.defaultValue())) {
      throw SqlState.INVALID_DEFINITION.error(column + "does not have that default");
    }
  }
}
