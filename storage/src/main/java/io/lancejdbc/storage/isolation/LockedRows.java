package io.lancejdbc.storage.isolation;

import com.google.common.collect.Lists;
import io.lancejdbc.engine.buffer.Batches;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.hash.Hashes;
import io.lancejdbc.storage.Relation;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.rows.MappedNode;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.roaringbitmap.RoaringBitmap;

/**
 * Some rows of a table under one strength of lock. A row is known by a hash of its key, which
 * unlike its address is the same in every version.
 */
public record LockedRows(Target target, RoaringBitmap hashes) {
  /** A table, the columns that tell its rows apart, and the strength. */
  record Target(String uri, List<Integer> key, LockMode.Strength strength) {}

  /** Returns the columns of the primary key, or without one all that can be compared. */
  public static List<Integer> keyOf(Relation table) {
    List<String> names = Lists.transform(table.columns(), TableColumn::name);
    List<Integer> primary = table.primaryKey().stream().map(names::indexOf).toList();
    return !primary.isEmpty() && !primary.contains(-1)
        ? primary
        : IntStream.range(0, names.size())
            .filter(column -> VersionPair.isComparable(table.columns().get(column).type()))
            .boxed()
            .toList();
  }

  /** Returns the rows that have some values in the columns of a key. */
  public static LockedRows of(
      Relation table, List<Integer> key, LockMode.Strength strength, Batch values) {
    return new LockedRows(
        new Target(table.location().uri(), key, strength),
        RoaringBitmap.bitmapOfUnordered(hashes(values)));
  }

  private static int[] hashes(Batch keys) {
    long[] hashes = new long[keys.size()];
    Hashes.hash(Batches.heapColumns(keys.decode()), hashes.length, hashes);
    return Arrays.stream(hashes).mapToInt(hash -> (int) hash).toArray();
  }

  boolean excludes(LockedRows other) {
    return target.uri().equals(other.target.uri())
        && target.strength().excludes(other.target.strength())
        && RoaringBitmap.intersects(hashes, other.hashes);
  }

  /** Tells whether one of the rows is gone or different in a later version. */
  boolean changed(VersionPair versions) {
    if (versions.before().isSameVersion(versions.after())) {
      return false;
    }
    List<Integer> key = target.key();
    List<Integer> compared =
        target.strength() == LockMode.Strength.KEY_SHARE && !key.isEmpty()
            ? key
            : IntStream.range(0, versions.before().columns().size()).boxed().toList();
    List<Integer> positions = key.stream().map(compared::indexOf).toList();
    return !versions.hasSameColumns()
        || versions.lostRows(
            compared,
            null,
            rows -> new MappedNode(rows, rows.outputTypes(), batch -> among(batch, positions)));
  }

  private Batch among(Batch rows, List<Integer> key) {
    int[] found = hashes(Batches.select(rows, key));
    int[] kept = IntStream.range(0, found.length).filter(i -> hashes.contains(found[i])).toArray();
    return rows.take(kept, kept.length);
  }
}
