package io.lancejdbc.schema;

import com.google.common.collect.ImmutableList;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.parser.SqlStatement;
import io.lancejdbc.parser.StatementParser;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.plan.validate.SequenceNames;
import io.lancejdbc.plan.validate.View;
import io.lancejdbc.storage.SchemaPath;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.catalog.Catalog;
import io.lancejdbc.storage.objects.StoredSequence;
import io.lancejdbc.storage.objects.StoredView;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Turns stored objects into what a query reads. */
public final class StoredViews {
  private static final List<TableColumn> SEQUENCE_COLUMNS =
      List.of(
          new TableColumn("last_value", DataType.BIGINT, false, null),
          new TableColumn("is_called", DataType.BOOLEAN, false, null));

  private StoredViews() {}

  public static View of(Catalog catalog, SchemaPath schema, StoredView view) {
    TableLocation location = FoundObject.location(schema, view.name());
    try {
      Map<TableReference, View.Binding> tables = new HashMap<>();
      Map<List<String>, List<String>> names = new HashMap<>();
      for (StoredView.Source source : view.sources()) {
        TableReference.Named target = reference(schemaOf(source, schema, catalog), source.name());
        names.put(source.written(), target.parts());
        tables.put(
            new TableReference.Named(source.written()), new View.Binding(target, source.columns()));
      }
      String bound = SequenceNames.replace(view.query(), name -> names.getOrDefault(name, name));
      return new View(
          View.Kind.STORED,
          location,
          view.columns(),
          query(bound),
          view.labels(),
          tables,
          view.query(),
          view.comment());
    } catch (QueryException e) {
      throw SqlState.NOT_SUPPORTED
          .error("View " + location + " cannot be read: " + e.problem(), e)
          .about(view.name());
    }
  }

  /** Returns the one row that tells where a sequence stands. */
  public static View of(TableLocation location, StoredSequence sequence) {
    String sql =
        "SELECT CAST('"
            + sequence.last()
            + "' AS BIGINT) AS last_value, "
            + sequence.called()
            + " AS is_called";
    return View.of(View.Kind.SEQUENCE, location, SEQUENCE_COLUMNS, query(sql));
  }

  /** Returns a name that neither USE nor a temporary object can give another meaning. */
  public static TableReference.Named reference(SchemaPath schema, String name) {
    return new TableReference.Named(
        ImmutableList.<String>builder()
            .add(SchemaPath.ROOT_NAME)
            .addAll(schema.levels())
            .add(name)
            .build());
  }

  private static SchemaPath schemaOf(StoredView.Source source, SchemaPath own, Catalog catalog) {
    SchemaPath schema = source.namespace() == null ? own : catalog.schemaOf(source.namespace());
    if (schema == null) {
      throw SqlState.NO_SUCH_SCHEMA.error(
          SqlText.qualifiedName(source.written()) + " lies outside the property parent");
    }
    return schema;
  }

  private static SqlStatement.Query query(String sql) {
    if (StatementParser.parse(sql) instanceof SqlStatement.Query query) {
      return query;
    }
    throw SqlState.SYNTAX_ERROR.error("its text is no query");
  }
}
