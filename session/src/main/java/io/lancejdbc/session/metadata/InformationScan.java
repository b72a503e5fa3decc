package io.lancejdbc.session.metadata;

import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.ExpressionText;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.function.condition.Condition;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.plan.validate.View;
import io.lancejdbc.session.metadata.CatalogMetadata.TableName;
import io.lancejdbc.storage.Relation;
import io.lancejdbc.storage.SequenceOptions;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.objects.StoredSequence;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Gives the rows of a view of {@code information_schema}, one table at a time. It lists no schema
 * and opens no table whose name the filter rules out; applying the filter is left to its reader.
 *
 * @param columnsRead how many leading columns the query can look at
 */
record InformationScan(
    InformationView view, CatalogMetadata metadata, @Nullable Expression filter, int columnsRead)
    implements PlanNode {

  @Override
  public List<DataType> outputTypes() {
    return view.columns().stream().map(TableColumn::type).toList();
  }

  @Override
  public String describe(ExecutionContext context) {
    return "CatalogScan view="
        + view.location()
        + (filter == null ? "" : " filter=" + ExpressionText.of(filter));
  }

  @Override
  public Operator open(ExecutionContext context) {
    return Streams.lazy(
        () -> {
          var groups = groups(context);
          return Streams.generate(() -> next(groups, context));
        });
  }

  private @Nullable Batch next(Iterator<List<InformationRow>> groups, ExecutionContext context) {
    while (groups.hasNext()) {
      context.cancellation().check();
      List<InformationRow> rows = groups.next();
      if (!rows.isEmpty()) {
        return batch(rows);
      }
    }
    return null;
  }

  private Iterator<List<InformationRow>> groups(ExecutionContext context) {
    Iterator<String> schemas = admitted(metadata.schemas(), this::schemaRow, context).iterator();
    if (view == InformationView.SCHEMATA) {
      return Iterators.transform(schemas, schema -> List.of(schemaRow(schema)));
    }
    if (view == InformationView.SEQUENCES) {
      return Iterators.transform(
          schemas,
          schema ->
              Lists.transform(
                  metadata.sequences(schema), sequence -> sequenceRow(schema, sequence)));
    }
    Iterator<TableName> tables =
        Iterators.concat(
            Iterators.transform(
                schemas,
                schema -> admitted(metadata.tables(schema), this::listedRow, context).iterator()));
    return Iterators.transform(tables, this::rows);
  }

  private Batch batch(List<InformationRow> rows) {
    return Batch.ofRows(outputTypes(), Lists.transform(rows, row -> row.valuesFor(view)));
  }

  /** Returns the values that all rows of a schema have. */
  private InformationRow schemaRow(String schema) {
    InformationRow row =
        new InformationRow()
            .set("schema_name", schema)
            .set("table_schema", schema)
            .set("sequence_schema", schema);
    // That view lists a foreign key with its parent, which may lie in another schema.
    return view == InformationView.CONSTRAINT_COLUMN_USAGE
        ? row
        : row.set("constraint_schema", schema);
  }

  private static InformationRow sequenceRow(String schema, StoredSequence sequence) {
    SequenceOptions options = sequence.options();
    return ColumnRows.type(options.type())
        .set("sequence_schema", schema)
        .set("sequence_name", sequence.name())
        .set("start_value", String.valueOf(options.start()))
        .set("minimum_value", String.valueOf(options.min()))
        .set("maximum_value", String.valueOf(options.max()))
        .set("increment", String.valueOf(options.increment()))
        .set("cycle_option", options.cycle());
  }

  /** Returns the values that all rows of a table have, which a listing tells. */
  private InformationRow listedRow(TableName table) {
    String type = metadata.type(table);
    return schemaRow(table.schema())
        .table(table)
        .set("table_type", type.equals("TABLE") ? "BASE TABLE" : type);
  }

  private List<InformationRow> rows(TableName table) {
    if (view == InformationView.TABLES) {
      boolean withComment = columnsRead == view.columns().size();
      return List.of(
          listedRow(table).set("table_comment", withComment ? metadata.comment(table) : null));
    }
    return view == InformationView.VIEWS && !metadata.type(table).equals("VIEW")
        ? List.of()
        : metadata.readOrSkip(table, relation -> rows(table, relation));
  }

  private List<InformationRow> rows(TableName table, Relation relation) {
    ConstraintRows constraints = new ConstraintRows(table, relation, metadata);
    return switch (view) {
      case COLUMNS -> ColumnRows.of(table, relation);
      case VIEWS ->
          List.of(
              listedRow(table)
                  .set("view_definition", relation instanceof View shown ? shown.text() : null)
                  .set("check_option", "NONE")
                  .set("is_updatable", false)
                  .set("is_insertable_into", false));
      case TABLE_CONSTRAINTS -> constraints.constraints();
      case KEY_COLUMN_USAGE -> constraints.keyColumns();
      case REFERENTIAL_CONSTRAINTS -> constraints.references();
      case CHECK_CONSTRAINTS -> constraints.checks();
      case CONSTRAINT_COLUMN_USAGE -> constraints.usedColumns();
      default -> throw new IllegalStateException(view.name());
    };
  }

  /** Keeps the items that pass those terms of the filter which read only values known of them. */
  private <T> List<T> admitted(
      List<T> items, Function<T, InformationRow> known, ExecutionContext context) {
    if (filter == null || items.isEmpty()) {
      return items;
    }
    List<InformationRow> rows = items.stream().map(known).toList();
    List<Expression> terms =
        Expressions.terms(filter, "and").stream()
            .filter(
                term ->
                    Expressions.columns(term).stream()
                        .allMatch(i -> rows.get(0).has(view.columns().get(i).name())))
            .filter(term -> !Expressions.isVolatile(term))
            .toList();
    if (terms.isEmpty()) {
      return items;
    }
    int[] passing = new int[items.size()];
    try {
      Expression all = terms.size() == 1 ? terms.get(0) : Functions.call("and", terms);

      int count = Condition.compile(all, context).select(batch(rows), passing);
      return Arrays.stream(passing, 0, count).mapToObj(items::get).toList();
    } catch (QueryException e) {
      // A term that was left out may guard the one that failed; the whole filter decides.
      if (e.state().code().startsWith("22")) {
        return items;
      }
      throw e;
    }
  }
}
