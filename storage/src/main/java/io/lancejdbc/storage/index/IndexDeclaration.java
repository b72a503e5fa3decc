package io.lancejdbc.storage.index;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableSortedMap;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.DataType;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What {@code CREATE INDEX} asked for. It outlasts the index's files, and may precede them.
 *
 * @param path the names that lead to the indexed field
 * @param options those that were written; the others are chosen for each build
 * @param trained how many vectors the present build has learnt from
 * @param added how many rows it has taken in since
 */
public record IndexDeclaration(
    String name,
    IndexKind kind,
    List<String> path,
    Map<String, String> options,
    long trained,
    long added) {
  public IndexDeclaration(
      String name, IndexKind kind, List<String> path, Map<String, String> options) {
    this(name, kind, path, ImmutableSortedMap.copyOf(options), 0, 0);
  }

  public IndexOptions readOptions() {
    return new IndexOptions(kind.name(), options);
  }

  /** Refuses options that no number of rows would make right. */
  public void check(DataType column) {
    IndexOptions read = readOptions();
    settings(column, Integer.MAX_VALUE, read);
    read.checkAllKnown();
  }

  /** Tells whether the index could be declared if its top-level column had some type. */
  public boolean suits(DataType column) {
    DataType indexed = column.typeAt(path.subList(1, path.size()));
    if (indexed == null || !kind.takes(indexed)) {
      return false;
    }
    try {
      check(indexed);
      return true;
    } catch (QueryException e) {
      return false;
    }
  }

  /** Returns how the index is built; null if it has too few vectors to learn from. */
  public @Nullable IndexDefinition define(DataType column) {
    try {
      return new IndexDefinition(name, kind.name(), path, settings(column, trained, readOptions()));
    } catch (QueryException e) {
      if (e.state() != SqlState.NOT_READY) {
        throw e;
      }
      return null;
    }
  }

  private JsonNode settings(DataType column, long vectors, IndexOptions read) {
    return kind.isVector()
        ? VectorSettings.choose(kind.name(), column.precision(), vectors, read)
        : kind.scalarSettings(read);
  }

  /** Returns the settings that searches follow, as Lance would describe them. */
  public JsonNode details() {
    return kind.isVector()
        ? IndexSettings.empty().put("metric_type", readOptions().metric().name())
        : kind.scalarSettings(readOptions());
  }

  /** Returns the index as it is listed until it is built. */
  public StoredIndex pending() {
    return new StoredIndex(
        name,
        kind.name(),
        List.of(path),
        List.of(),
        IndexPolicy.Writer.SAME,
        Suppliers.memoize(() -> new StoredIndex.Settings(kind.name(), details())),
        () -> IndexPolicy.PENDING);
  }

  /** Tells whether this is of an index. Another program may have put its own under the name. */
  public boolean describes(IndexState index) {
    return name.equals(index.name())
        && kind.name().equals(index.method())
        && (!kind.isVector() || readOptions().metric() == Metric.of(index));
  }

  /** Returns the number of partitions that were asked for and built, or 0. */
  public long ownPartitions() {
    return Math.min(trained, readOptions().number("num_partitions", 0, 1, Integer.MAX_VALUE));
  }

  /** Tells whether, with some more rows, most of the index would be of rows it has never learnt. */
  public boolean isOutgrownBy(long rows) {
    return added + rows > trained;
  }

  public IndexDeclaration trainedOn(long vectors) {
    return new IndexDeclaration(name, kind, path, options, vectors, 0);
  }

  public IndexDeclaration extendedBy(long rows) {
    return new IndexDeclaration(name, kind, path, options, trained, added + rows);
  }

  public IndexDeclaration named(String newName) {
    return new IndexDeclaration(newName, kind, path, options, trained, added);
  }

  public IndexDeclaration over(List<String> newPath) {
    return new IndexDeclaration(name, kind, newPath, options, trained, added);
  }
}
