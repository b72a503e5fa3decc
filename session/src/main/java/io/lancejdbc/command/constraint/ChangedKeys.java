package io.lancejdbc.command.constraint;

import com.google.common.collect.Lists;
import io.lancejdbc.engine.buffer.Batches;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.ExecutionSettings;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.operator.ProjectNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.storage.Constraint.Action;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.rows.KeySet;
import io.lancejdbc.storage.rows.RowKey;
import io.lancejdbc.storage.table.ForeignKeys.Link;
import io.lancejdbc.storage.table.RowChanges;
import io.lancejdbc.storage.table.Table;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds, from the changes to one table, the keys that its rows newly refer to, and those that it no
 * longer has in the same rows.
 */
final class ChangedKeys implements AutoCloseable {
  private final Table before;
  private final ExecutionContext execution;

  /** The positions of the columns of all keys. */
  private final List<Integer> read;

  /** Each has an address, and an updated row also its new values of those columns. */
  private final KeySet deleted;

  private final KeySet updated;
  private final Map<Link, KeySet> needed = new LinkedHashMap<>();
  private final Deque<Removal> removals = new ArrayDeque<>();

  /**
   * Keys that a parent's rows had. If an update cascades, each comes with its successor.
   *
   * @param deleted whether those rows were deleted, and not updated
   */
  record Removal(Link link, boolean deleted, KeySet keys) implements AutoCloseable {
    Action action() {
      return deleted ? link.key().onDelete() : link.key().onUpdate();
    }

    PlanNode oldKeys() {
      List<DataType> types = keys.rows().outputTypes();
      return new ProjectNode(
          keys.rows(),
          IntStream.range(0, link.parentColumns().size())
              .<Expression>mapToObj(i -> new ColumnRef(i, types.get(i)))
              .toList());
    }

    @Override
    public void close() {
      keys.close();
    }
  }

  ChangedKeys(Table before, List<Link> parents, List<Link> children, ExecutionContext execution) {
    this.before = before;
    this.execution = execution;
    List<String> names = Lists.transform(before.columns(), TableColumn::name);
    read =
        Stream.concat(
                parents.stream().flatMap(link -> link.key().columns().stream()),
                children.stream().flatMap(link -> link.parentColumns().stream()))
            .map(names::indexOf)
            .distinct()
            .toList();
    ExecutionSettings settings = execution.settings();
    List<DataType> types = new ArrayList<>(List.of(DataType.BIGINT));
    types.addAll(Expressions.types(before.columnsAt(read)));
    deleted = new KeySet(List.of(DataType.BIGINT), settings);
    updated = new KeySet(types, 1, settings);
    for (Link link : parents) {
      needed.put(link, new KeySet(new LinkKeys(link).inChild().types(), settings));
    }
    for (Link link : children) {
      List<DataType> key = new LinkKeys(link).inParent().types();
      List<DataType> row =
          link.key().onUpdate() == Action.CASCADE
              ? Stream.concat(key.stream(), key.stream()).toList()
              : key;
      removals.add(new Removal(link, true, new KeySet(key, settings)));
      removals.add(new Removal(link, false, new KeySet(row, key.size(), settings)));
    }
  }

  /** Takes note of some rows of {@link RowChanges}, and returns them. */
  Batch note(Batch changes) {
    if (read.isEmpty()) {
      return changes;
    }
    LongColumn addresses = changes.column(0).longs();
    LongColumn keeps = changes.column(1).longs();
    IntPredicate kept = row -> keeps.values()[row] != 0 && !keeps.isNull(row);
    if (!removals.isEmpty()) {
      deleted.add(KeySet.filter(new Batch(List.of(addresses), changes.size()), kept.negate()));
    }
    if (IntStream.range(0, changes.size()).noneMatch(kept)) {
      return changes;
    }
    List<Column> columns = new ArrayList<>(List.of(addresses));
    read.forEach(i -> columns.add(changes.column(RowChanges.FIRST_VALUE + i)));
    Batch rows = new Batch(columns, changes.size());
    updated.add(KeySet.filter(rows, kept.and(row -> !addresses.isNull(row))));
    Batch inserted = KeySet.filter(rows, kept.and(addresses::isNull));
    needed.forEach((link, keys) -> keys.add(Batches.select(inserted, at(1, link.key().columns()))));
    return changes;
  }

  /** Returns where some columns are in rows that have those which are read from an offset on. */
  private List<Integer> at(int offset, List<String> columns) {
    List<String> names = Lists.transform(read, i -> before.columns().get(i).name());
    return columns.stream().map(name -> offset + names.indexOf(name)).toList();
  }

  /** Gives what is not empty away, once all rows have passed. The taker closes each removal. */
  void handOver(BiConsumer<Link, KeySet> needs, Consumer<Removal> removes) {
    forOldValues(deleted, this::noteDeleted);
    forOldValues(updated, this::noteUpdated);
    needed.forEach(
        (link, keys) -> {
          if (!keys.isEmpty()) {
            needs.accept(link, keys);
          }
        });
    for (Iterator<Removal> each = removals.iterator(); each.hasNext(); ) {
      Removal removal = each.next();
      if (!removal.keys().isEmpty()) {
        each.remove();
        removes.accept(removal);
      }
    }
  }

  /** Gives rows of an address, the old values, and any new ones. */
  private void forOldValues(KeySet rows, Consumer<Batch> sink) {
    if (!rows.isEmpty()) {
      RowKey address = new RowKey(List.of(before.rowAddress()), null);
      PlanNode old = rows.rowsIn(before, address, before.columnsAt(read), execution);
      Streams.drain(execution, old.open(execution), batch -> sink.accept(batch.decode()));
    }
  }

  private void noteDeleted(Batch rows) {
    for (Removal removal : removals) {
      if (removal.deleted()) {
        removal.keys().add(Batches.select(rows, at(1, removal.link().parentColumns())));
      }
    }
  }

  private void noteUpdated(Batch rows) {
    int firstNew = 1 + read.size();
    needed.forEach(
        (link, keys) -> {
          List<String> key = link.key().columns();
          keys.add(Batches.select(changing(rows, key), at(firstNew, key)));
        });
    for (Removal removal : removals) {
      if (!removal.deleted()) {
        List<String> key = removal.link().parentColumns();
        List<Integer> kept = new ArrayList<>(at(1, key));
        if (removal.action() == Action.CASCADE) {
          kept.addAll(at(firstNew, key));
        }
        removal.keys().add(Batches.select(changing(rows, key), kept));
      }
    }
  }

  /** Returns the updated rows in which one of some columns has another value. */
  private Batch changing(Batch rows, List<String> columns) {
    Expression differs = Constant.FALSE;
    for (int old : at(1, columns)) {
      DataType type = rows.column(old).type();
      Expression part =
          Functions.call(
              "is_distinct_from", new ColumnRef(old, type), new ColumnRef(old + read.size(), type));
      differs = Functions.call("or", differs, part);
    }
    long[] verdicts = Evaluators.compile(differs, execution).evaluate(rows).longs().values();
    return KeySet.filter(rows, row -> verdicts[row] != 0);
  }

  @Override
  public void close() {
    deleted.close();
    updated.close();
    needed.values().forEach(KeySet::close);
    removals.forEach(Removal::close);
  }
}
