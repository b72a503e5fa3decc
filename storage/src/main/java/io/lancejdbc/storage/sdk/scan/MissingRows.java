package io.lancejdbc.storage.sdk.scan;

import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.operator.FilterNode;
import io.lancejdbc.engine.operator.ProjectNode;
import io.lancejdbc.engine.operator.UnionNode;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.format.commit.LaterCommits;
import io.lancejdbc.format.table.Fragment;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.ScanRequest;
import io.lancejdbc.storage.filter.StoredPath;
import io.lancejdbc.storage.rows.AddressSet;
import io.lancejdbc.storage.rows.SourceNode;
import io.lancejdbc.storage.sdk.version.Fragments;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Reads the rows of one version of a table that another does not have at the same address. */
final class MissingRows {
  private final LanceSnapshot table;
  private final List<Integer> wholeFragments = new ArrayList<>();

  /** In the fragments that both versions have. */
  private final AddressSet deleted = new AddressSet();

  private MissingRows(LanceSnapshot table) {
    this.table = table;
  }

  /** Tells whether equal addresses in the same files mean equal values, which can be fetched. */
  static boolean canTell(LanceSnapshot table, LanceSnapshot other) {
    return !table.handle().get().isLegacy()
        && !other.handle().get().isLegacy()
        && table
            .manifest()
            .proto()
            .getFieldsList()
            .equals(other.manifest().proto().getFieldsList());
  }

  static PlanNode of(
      LanceSnapshot table,
      LanceSnapshot other,
      List<Integer> columns,
      @Nullable Expression filter) {
    return new SourceNode(
        Expressions.types(table.columnsAt(columns)),
        context -> {
          MissingRows rows = new MissingRows(table);
          Fragments fragments = table.fragments();
          table.read(context.cancellation(), open -> rows.find(fragments, other.manifest()));
          return rows.plan(columns, filter).open(context);
        });
  }

  private MissingRows find(Fragments fragments, TableManifest other) throws IOException {
    for (int position = 0; position < fragments.count(); position++) {
      Fragment fragment = fragments.get(position);
      Fragment same = other.fragment(fragment.id());
      if (same == null || !same.entry().getFilesList().equals(fragment.entry().getFilesList())) {
        wholeFragments.add(position);
      } else if (!LaterCommits.hasSameRows(fragment.entry(), same.entry())) {
        deleted.addAll(fragment.id(), RoaringBitmap.andNot(same.deletions(), fragment.deletions()));
      }
    }
    return this;
  }

  private PlanNode plan(List<Integer> columns, @Nullable Expression filter) {
    PlanNode whole =
        table
            .showing(table.fragments().at(Ints.toArray(wholeFragments)))
            .scan(ScanRequest.of(table.columnsAt(columns), filter), PushdownMode.AUTO);
    if (deleted.size() == 0) {
      return whole;
    }
    List<StoredPath> paths =
        columns.stream().map(column -> StoredPath.column(column, table.schema())).toList();
    PlanNode addresses =
        new SourceNode(List.of(DataType.BIGINT), unused -> SourceNode.addresses(deleted.toArray()));
    IntUnaryOperator fetchedAt = column -> 1 + columns.indexOf(column);
    PlanNode fetched =
        FilterNode.over(
            new FetchNode(addresses, 0, StoredPath.ROW_ADDRESS, table, paths, false),
            filter == null ? null : Expressions.mapColumns(filter, fetchedAt));
    List<Expression> outputs =
        Lists.transform(table.columnsAt(columns), each -> Expressions.mapColumns(each, fetchedAt));
    return new UnionNode(List.of(new ProjectNode(fetched, List.copyOf(outputs)), whole));
  }
}
