package io.lancejdbc.command.define;

import io.lancejdbc.command.CommandContext;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.plan.validate.View;
import io.lancejdbc.plan.validate.ViewValidator;
import io.lancejdbc.schema.StoredViews;
import io.lancejdbc.storage.Relation;
import io.lancejdbc.storage.SchemaPath;
import io.lancejdbc.storage.TableName;
import io.lancejdbc.storage.objects.ObjectSet;
import io.lancejdbc.storage.objects.ReaderSchema;
import io.lancejdbc.storage.objects.StoredView;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Finds the stored views that name a table, view or sequence, and keeps them pointed at it. */
record ViewDependencies(CommandContext context) {
  /** A view, and the schema that holds it. */
  record Reader(SchemaPath schema, StoredView view) {
    TableName name() {
      return new TableName(schema, view.name());
    }

    @Override
    public String toString() {
      return "view " + new StoredName(schema, view.name());
    }
  }

  /** Returns the views whose own queries name something. */
  List<Reader> readers(TableName name) {
    SchemaPath home = name.schema();
    if (home == null) {
      return List.of();
    }
    ObjectSet beside = context.names().objectsIn(home).read();
    List<Reader> readers = new ArrayList<>(readers(name, home, beside));
    for (ReaderSchema other : beside.all(ReaderSchema.class)) {
      SchemaPath schema = context.catalog().schemaOf(other.namespace());
      if (schema != null) {
        ifPermitted(
            () -> readers.addAll(readers(name, schema, context.names().objectsIn(schema).read())));
      }
    }
    return readers;
  }

  private List<Reader> readers(TableName name, SchemaPath schema, ObjectSet objects) {
    return objects.all(StoredView.class).stream()
        .filter(view -> view.sources().stream().anyMatch(source -> means(source, schema, name)))
        .map(view -> new Reader(schema, view))
        .toList();
  }

  private boolean means(StoredView.Source source, SchemaPath reader, TableName name) {
    return source.name().equals(name.name())
        && Objects.equals(
            source.namespace(), namespace(Objects.requireNonNull(name.schema()), reader));
  }

  /** Returns how a view of one schema records another. */
  @Nullable List<String> namespace(SchemaPath source, SchemaPath reader) {
    return source.equals(reader) ? null : context.catalog().namespace(source);
  }

  /** Notes in a schema that views of another read it. */
  void link(SchemaPath source, SchemaPath reader) {
    if (!source.equals(reader)) {
      ReaderSchema note = new ReaderSchema(context.catalog().namespace(reader));
      ifPermitted(() -> context.names().objectsIn(source).update(objects -> objects.with(note)));
    }
  }

  /** Rights to one schema do not bring rights to another. */
  private static void ifPermitted(Runnable work) {
    try {
      work.run();
    } catch (QueryException e) {
      if (e.state() != SqlState.NOT_PERMITTED) {
        throw e;
      }
    }
  }

  /** Points the views at something that has been renamed. */
  void follow(TableName old, TableName renamed) {
    for (Reader reader : readers(old)) {
      SchemaPath schema = Objects.requireNonNull(renamed.schema());
      link(schema, reader.schema());
      change(reader, old, source -> source.at(namespace(schema, reader.schema()), renamed.name()));
    }
  }

  void followColumn(TableName table, String column, String newName) {
    for (Reader reader : readers(table)) {
      change(reader, table, source -> source.renaming(column, newName));
    }
  }

  private void change(Reader reader, TableName name, UnaryOperator<StoredView.Source> change) {
    context
        .names()
        .objectsIn(reader.schema())
        .update(
            objects ->
                objects.map(
                    StoredView.class, view -> changed(view, reader.schema(), name, change)));
  }

  private StoredView changed(
      StoredView view, SchemaPath schema, TableName name, UnaryOperator<StoredView.Source> change) {
    return view.mapSources(source -> means(source, schema, name) ? change.apply(source) : source);
  }

  /** Returns the views that can be read, but could not be without a column. */
  List<Reader> readersOfColumn(TableName table, String column) {
    // No column has the empty name.
    UnaryOperator<StoredView.Source> hide = source -> source.renaming(column, "");
    Function<TableReference, Relation> tables = context.tables()::relation;
    return readers(table).stream()
        .filter(
            reader ->
                !isReadable(
                        reader.schema(),
                        changed(reader.view(), reader.schema(), table, hide),
                        tables)
                    && isReadable(reader.schema(), reader.view(), tables))
        .toList();
  }

  /** Returns the views that can be read, but could not be without a table's primary key. */
  List<Reader> readersOfKey(TableName table) {
    Function<TableReference, Relation> tables = context.tables()::relation;
    return readers(table).stream()
        .filter(
            reader ->
                isReadable(reader.schema(), reader.view(), tables)
                    && !passes(
                        reader.schema(), reader.view(), view -> checkWithoutKey(view, table)))
        .toList();
  }

  private void checkWithoutKey(View view, TableName table) {
    TableReference name =
        StoredViews.reference(Objects.requireNonNull(table.schema()), table.name());
    ViewValidator.checkWithoutKey(
        view,
        context.tables().relation(name).location(),
        context.tables()::relation,
        context.names().cancellation());
  }

  /** Refuses a view that would read itself, or would break another if it took its name. */
  void checkReplacement(SchemaPath schema, StoredView replacement) {
    View view = StoredViews.of(context.catalog(), schema, replacement);
    Function<TableReference, Relation> before = context.tables()::relation;
    Function<TableReference, Relation> after =
        before.andThen(relation -> relation.location().equals(view.location()) ? view : relation);
    ViewValidator.check(view, after, context.names().cancellation());
    for (Reader reader : readers(new TableName(schema, replacement.name()))) {
      if (!isReadable(reader.schema(), reader.view(), after)
          && isReadable(reader.schema(), reader.view(), before)) {
        throw SqlState.INVALID_DEFINITION
            .error("The new columns of view " + view.location() + " would break " + reader)
            .about(replacement.name())
            .withRemedy("drop that first");
      }
    }
  }

  private boolean isReadable(
      SchemaPath schema, StoredView view, Function<TableReference, Relation> tables) {
    return passes(
        schema,
        view,
        parsed -> ViewValidator.check(parsed, tables, context.names().cancellation()));
  }

  private boolean passes(SchemaPath schema, StoredView view, Consumer<View> check) {
    try {
      check.accept(StoredViews.of(context.catalog(), schema, view));
      return true;
    } catch (QueryException e) {
      if (!e.state().code().matches("42...|3F...|0A...")) {
        throw e;
      }
      return false;
    }
  }
}
