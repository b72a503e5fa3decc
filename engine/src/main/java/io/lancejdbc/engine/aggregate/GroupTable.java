package io.lancejdbc.engine.aggregate;

import io.lancejdbc.engine.buffer.Batches;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.OutOfLine;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.hash.KeyTable;
import io.lancejdbc.engine.type.DataType;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;

/** Groups in memory, with the state of every aggregate. Without keys there is always one group. */
final class GroupTable {
  /** Turns the keys of another table's groups into keys of this one. */
  interface Regrouping {
    List<HeapColumn> apply(List<HeapColumn> keys, int count);
  }

  private final KeyTable keys;
  private final int keyCount;
  private final List<AggregateState> states;
  private int[] groupsOfRows = new int[0];

  GroupTable(List<DataType> keyTypes, List<AggregateLayout> aggregates) {
    keys = KeyTable.create(keyTypes);
    keyCount = keyTypes.size();
    states = aggregates.stream().map(each -> new AggregateState(each, keyCount > 0)).toList();
    states.forEach(state -> state.reserve(size()));
  }

  int size() {
    return keyCount == 0 ? 1 : keys.size();
  }

  void add(List<HeapColumn> keyValues, Batch batch) {
    if (groupsOfRows.length < batch.size()) {
      groupsOfRows = new int[batch.size()];
    }
    findGroups(keyValues, batch.size(), groupsOfRows);
    for (AggregateState state : states) {
      state.add(batch, groupsOfRows);
    }
  }

  /** Returns the group of each key, and creates missing groups. */
  int[] groupsOf(List<HeapColumn> keyValues, int count) {
    int[] groups = new int[count];
    findGroups(keyValues, count, groups);
    return groups;
  }

  /** Merges the groups of another table, whose rows count as later input. */
  void absorb(GroupTable other, Regrouping regrouping, Cancellation cancellation) {
    int[] targets = new int[other.size()];
    for (int start = 0; start < targets.length; start += Batch.TARGET_ROWS) {
      cancellation.check();
      int count = Math.min(Batch.TARGET_ROWS, targets.length - start);
      int[] groups = groupsOf(regrouping.apply(other.keys.keys(start, count), count), count);
      System.arraycopy(groups, 0, targets, start, count);
    }
    int[] sources = Columns.range(0, targets.length);
    for (int i = 0; i < states.size(); i++) {
      states.get(i).absorb(other.states.get(i), sources, targets, cancellation);
    }
  }

  /** Writes the keys with the accumulators' states, and each aggregate's rows with their keys. */
  void spill(SpilledGroups target) {
    for (int start = 0; start < size(); start += Batch.TARGET_ROWS) {
      int count = Math.min(Batch.TARGET_ROWS, size() - start);
      List<HeapColumn> columns = new ArrayList<>(keys.keys(start, count));
      for (AggregateState state : states) {
        columns.addAll(state.state(start, count));
      }
      target.writeStates(columns, count);
    }
    if (states.stream().anyMatch(AggregateState::keepsRows)) {
      List<HeapColumn> allKeys = keys.keys();
      for (int i = 0; i < states.size(); i++) {
        spillRows(i, allKeys, target);
      }
    }
  }

  void restoreStates(Batch spilled) {
    List<HeapColumn> columns = Batches.heapColumns(spilled);
    int[] groups = groupsOf(columns.subList(0, keyCount), spilled.size());
    Iterator<HeapColumn> remaining = columns.listIterator(keyCount);
    states.forEach(state -> state.restoreState(remaining, groups));
  }

  void restoreRows(int aggregate, Batch spilled) {
    List<HeapColumn> columns = Batches.heapColumns(spilled);
    int[] groups = groupsOf(columns.subList(0, keyCount), spilled.size());
    List<HeapColumn> values = columns.subList(keyCount, columns.size());
    states.get(aggregate).restore(new BufferedRows.Part(groups, values, spilled.size()));
  }

  /** Ends the input, and returns the result in batches that any thread may compute. */
  List<Supplier<Batch>> finish(ExecutionContext context) {
    List<GroupResults> results =
        states.stream().map(state -> state.finish(size(), context)).toList();
    List<Supplier<Batch>> batches = new ArrayList<>();
    for (int start = 0; start < size(); start += Batch.TARGET_ROWS) {
      int first = start;
      batches.add(() -> output(results, first, Math.min(Batch.TARGET_ROWS, size() - first)));
    }
    return batches;
  }

  long estimatedBytes() {
    long bytes = keys.estimatedBytes();
    for (AggregateState state : states) {
      bytes += state.estimatedBytes();
    }
    return bytes;
  }

  private void findGroups(List<HeapColumn> keyValues, int count, int[] groups) {
    if (keyCount > 0) {
      OutOfLine.run(() -> keys.findOrAdd(keyValues, count, groups));
      for (AggregateState state : states) {
        state.reserve(keys.size());
      }
    }
  }

  private void spillRows(int aggregate, List<HeapColumn> allKeys, SpilledGroups target) {
    states
        .get(aggregate)
        .forEachKeptPart(
            part -> {
              List<HeapColumn> keyValues = Columns.take(allKeys, part.groups(), part.count());
              target.writeRows(aggregate, Columns.concat(keyValues, part.columns()), part.count());
            });
  }

  private Batch output(List<GroupResults> results, int start, int count) {
    List<Column> columns = new ArrayList<>(keys.keys(start, count));
    results.forEach(result -> columns.add(result.range(start, count)));
    return new Batch(columns, count);
  }
}
