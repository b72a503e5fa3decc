package io.lancejdbc.session.metadata;

import com.google.common.collect.Iterators;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.BoxedValues;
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
import io.lancejdbc.session.metadata.CatalogMetadata.TableName;
import io.lancejdbc.storage.TableColumn;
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

  private @Nullable Batch next(
      Iterator<List<List<@Nullable Object>>> groups, ExecutionContext context) {
    while (groups.hasNext()) {
      context.cancellation().check();
      List<List<@Nullable Object>> rows = groups.next();
      if (!rows.isEmpty()) {
        return Batch.ofRows(outputTypes(), rows);
      }
    }
    return null;
  }

  private Iterator<List<List<@Nullable Object>>> groups(ExecutionContext context) {
    Iterator<String> schemas =
        admitted(metadata.schemas(), InformationScan::schemaRow, context).iterator();
    if (view == InformationView.SCHEMATA) {
      return Iterators.transform(schemas, schema -> List.of(schemaRow(schema)));
    }
    Iterator<TableName> tables =
        Iterators.concat(
            Iterators.transform(
                schemas,
                schema -> admitted(metadata.tables(schema), this::listedRow, context).iterator()));
    return Iterators.transform(tables, this::rows);
  }

  private static List<@Nullable Object> schemaRow(String schema) {
    return BoxedValues.listOf(InformationView.CATALOG, schema);
  }

  /** Returns the leading values of a table's rows, which a listing tells. */
  private List<@Nullable Object> listedRow(TableName table) {
    return InformationView.tableRow(table, false, metadata)
        .subList(0, view == InformationView.TABLES ? 4 : 3);
  }

  private List<List<@Nullable Object>> rows(TableName table) {
    return view == InformationView.TABLES
        ? List.of(InformationView.tableRow(table, columnsRead == view.columns().size(), metadata))
        : metadata.readOrSkip(table, snapshot -> InformationView.columnRows(table, snapshot));
  }

  /** Keeps the items that pass those terms of the filter which read only their leading values. */
  private <T> List<T> admitted(
      List<T> items, Function<T, List<@Nullable Object>> leading, ExecutionContext context) {
    if (filter == null || items.isEmpty()) {
      return items;
    }
    List<List<@Nullable Object>> rows = items.stream().map(leading).toList();
    int known = rows.get(0).size();
    List<Expression> terms =
        Expressions.terms(filter, "and").stream()
            .filter(term -> Expressions.columns(term).length() <= known)
            .filter(term -> !Expressions.isVolatile(term))
            .toList();
    if (terms.isEmpty()) {
      return items;
    }
    int[] passing = new int[items.size()];
    try {
      Expression all = terms.size() == 1 ? terms.get(0) : Functions.call("and", terms);
      Batch batch = Batch.ofRows(outputTypes().subList(0, known), rows);
      int count = Condition.compile(all, context).select(batch, passing);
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
