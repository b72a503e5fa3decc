package io.lancejdbc.engine.aggregate;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.OutOfLine;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.hash.Hashes;
import io.lancejdbc.engine.hash.KeyTable;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The rows that a DISTINCT has passed on. When memory is full the set stops growing, and rows that
 * are not in it wait on disk until the input has ended.
 */
final class SeenRows implements AutoCloseable {
  private static final int SHARD_BITS = 4;

  /** Each shard takes some memory while it is still nearly empty. */
  private static final long MIN_SHARDED_BYTES = 16 << 20;

  private final List<DataType> types;
  private final ExecutionContext context;
  private final int level;
  private final TableMemory memory;
  private final HashPartitions deferred;
  private final List<Shard> shards;
  private final AtomicInteger calls = new AtomicInteger();
  private long bytes;
  private volatile boolean full;

  /** Prepares for rows from one stream, or from several at once. */
  SeenRows(List<DataType> types, ExecutionContext context, int level, int streams) {
    this.types = types;
    this.context = context;
    this.level = level;
    memory = new TableMemory(context, "DISTINCT", 1);
    deferred = new HashPartitions(context, types.size(), level);
    // A single integer key is indexed by value, which works best without sharding.
    boolean divided =
        streams > 1
            && context.memory().limit() >= MIN_SHARDED_BYTES
            && (types.size() > 1 || types.get(0).storage() != TypeKind.Storage.LONG);
    shards = Stream.generate(Shard::new).limit(divided ? 1 << SHARD_BITS : 1).toList();
  }

  /** Streams each row of some partitions once, and removes them. */
  static Operator distinctRows(
      HashPartitions partitions, List<DataType> types, ExecutionContext context, int level) {
    Iterator<Integer> remaining =
        IntStream.range(0, HashPartitions.COUNT).filter(partitions::has).iterator();
    List<Integer> columns = IntStream.range(0, types.size()).boxed().toList();
    return Streams.chain(
        () -> {
          if (!remaining.hasNext()) {
            return null;
          }
          List<Operator> input = List.of(partitions.consume(remaining.next()));
          SeenRows seen = new SeenRows(types, context, level, 1);
          return new DistinctStreams(input, columns, seen, context).gathered();
        },
        partitions::close);
  }

  List<DataType> types() {
    return types;
  }

  /** Returns the rows that can be emitted now, possibly none. */
  Batch admit(List<HeapColumn> rows, int count) {
    int[] unseen = shards.size() == 1 ? shards.get(0).admit(rows, count) : admitApart(rows, count);
    Batch all = Columns.batch(rows, count);
    return unseen.length == count ? all : all.take(unseen, unseen.length);
  }

  private int[] admitApart(List<HeapColumn> rows, int count) {
    int[][] parts = Hashes.partition(rows, count, Long.SIZE - SHARD_BITS, SHARD_BITS);
    int[] unseen = new int[count];
    int found = 0;
    // Threads start at different shards, which reduces lock contention.
    int first = Integer.reverse(calls.getAndIncrement()) >>> (Integer.SIZE - SHARD_BITS);
    for (int step = 0; step < parts.length; step++) {
      int shard = (first + step) % parts.length;
      int[] part = parts[shard];
      for (int row : shards.get(shard).admit(Columns.take(rows, part, part.length), part.length)) {
        unseen[found++] = part[row];
      }
    }
    return Arrays.copyOf(unseen, found);
  }

  private synchronized void charge(long growth) {
    bytes += growth;
    if (level >= HashPartitions.LEVELS - 1) {
      memory.hold(bytes);
    } else if (!memory.tryHold(bytes)) {
      full = true;
    }
  }

  /** Ends the input, and streams the rows that had to wait. */
  Operator remainder() {
    forget();
    return distinctRows(deferred, types, context, level + 1);
  }

  @Override
  public void close() {
    forget();
    deferred.close();
  }

  private void forget() {
    shards.forEach(Shard::forget);
    memory.close();
  }

  /** One hash partition of the set, with its own lock. */
  private final class Shard {
    private KeyTable table = KeyTable.create(types);
    private long charged;

    /** Returns the positions of the rows that can be emitted now. */
    synchronized int[] admit(List<HeapColumn> rows, int count) {
      if (full) {
        deferUnseen(rows, count);
        return new int[0];
      }
      int[] unseen = OutOfLine.get(() -> table.addNew(rows, count));
      long growth = table.estimatedBytes() - charged;
      if (growth != 0) {
        charged += growth;
        charge(growth);
      }
      return unseen;
    }

    synchronized void forget() {
      table = KeyTable.create(types);
    }

    private void deferUnseen(List<HeapColumn> rows, int count) {
      int[] ids = new int[count];
      table.find(rows, count, ids);
      int[] unseen = IntStream.range(0, count).filter(row -> ids[row] < 0).toArray();
      deferred.write(Columns.take(rows, unseen, unseen.length), unseen.length);
    }
  }
}
