package io.lancejdbc.storage.rows;

import com.google.common.collect.Lists;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.storage.Constraint;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableExpressions;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.TableSnapshot;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The primary and unique keys of the rows that a change adds. */
public final class NewKeys implements AutoCloseable {
  private static final int MAX_HASHED = 1_000;

  private final TableLocation table;
  private final ExecutionContext context;
  private final List<Entry> entries = new ArrayList<>();

  private record Entry(
      Constraint constraint, RowKey key, UnaryOperator<Batch> extractor, KeySet values) {
    boolean isPrimary() {
      return constraint instanceof Constraint.PrimaryKey;
    }
  }

  /**
   * Begins with no keys, for those of some constraints that are unique. A primary key that lies
   * inside a struct is never checked.
   */
  public NewKeys(
      TableLocation table,
      List<TableColumn> columns,
      List<Constraint> constraints,
      ExecutionContext context) {
    this.table = table;
    this.context = context;
    List<String> names = Lists.transform(columns, TableColumn::name);
    for (Constraint constraint : constraints) {
      if (constraint.isUnique() && names.containsAll(constraint.columns())) {
        RowKey key = RowKey.of(columns, constraint, () -> context.service(TableExpressions.class));
        entries.add(
            new Entry(
                constraint,
                key,
                key.extractor(context),
                new KeySet(key.types(), context.settings())));
      }
    }
  }

  public boolean checksNothing() {
    return entries.isEmpty();
  }

  public void add(Batch wholeRows) {
    entries.forEach(entry -> entry.values().add(entry.extractor().apply(wholeRows)));
  }

  /**
   * Fails if two rows of a version have the same key, and one of them is among some of its rows.
   */
  public void checkStored(TableSnapshot some, TableSnapshot version) {
    for (Entry entry : entries) {
      entry.values().addAll(entry.key().valuesIn(some), context);
      if (some.rowCount() == version.rowCount()) {
        refuse(entry, entry.values().repeated());
        continue;
      }
      try (KeySet all =
          KeySet.of(entry.values().rowsIn(version, entry.key(), List.of(), context), context)) {
        refuse(entry, all.repeated());
      }
    }
  }

  /** Fails if two of the keys are equal. */
  public void checkDistinct() {
    for (Entry entry : entries) {
      if (entry.values().size() > 1) {
        refuse(entry, entry.values().repeated());
      }
    }
  }

  /** Fails if a table has one of the keys, in a row that is not being deleted. */
  public void checkAbsent(TableSnapshot snapshot, AddressSet deleted) {
    for (Entry entry : entries) {
      if (!entry.values().isEmpty()) {
        refuse(entry, rowsIn(entry, snapshot, deleted));
      }
    }
  }

  /** Returns the text of a key that a table has in a row that is not being deleted, or null. */
  public @Nullable String findIn(TableSnapshot snapshot, AddressSet deleted) {
    return entries.stream()
        .map(entry -> entry.key().firstOf(rowsIn(entry, snapshot, deleted), context))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  /** Returns hashes, of which two changes share one if they share a key; null if they are many. */
  public @Nullable Set<Long> hashes() {
    Set<Long> all = new HashSet<>();
    for (Entry entry : entries) {
      if (entry.values().size() > MAX_HASHED) {
        return null;
      }
      long salt = entry.constraint().columns().hashCode();
      Streams.drain(
          context,
          entry.values().rows().open(context),
          keys -> LongStream.of(KeyHashes.hashesOf(keys)).forEach(hash -> all.add(hash ^ salt)));
    }
    return all;
  }

  /** Tells whether a version with these keys has one of them in a further row. */
  public boolean areRepeatedIn(TableSnapshot snapshot) {
    return entries.stream()
        .anyMatch(
            entry ->
                SourceNode.count(rowsIn(entry, snapshot, new AddressSet()).open(context))
                    > entry.values().size());
  }

  private PlanNode rowsIn(Entry entry, TableSnapshot snapshot, AddressSet deleted) {
    return MappedNode.without(
        entry.values().rowsIn(snapshot, entry.key(), List.of(snapshot.rowAddress()), context),
        deleted);
  }

  private void refuse(Entry entry, PlanNode duplicates) {
    String key = entry.key().firstOf(duplicates, context);
    if (key != null) {
      throw SqlState.DUPLICATE_KEY
          .error(
              "Table "
                  + table
                  + " would have two rows with "
                  + (entry.isPrimary()
                      ? "the primary key " + key
                      : key
                          + ", which violates unique constraint "
                          + SqlText.quotedName(entry.constraint().name())))
          .violating(entry.constraint().name())
          .about(table.toString());
    }
  }

  @Override
  public void close() {
    entries.forEach(entry -> entry.values().close());
  }
}
