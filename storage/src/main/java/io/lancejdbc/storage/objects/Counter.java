package io.lancejdbc.storage.objects;

import com.google.common.primitives.Longs;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.storage.table.TableLocks;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The values of one sequence that this process has reserved, for all its connections. */
final class Counter {
  private final String id;
  private final ReentrantLock lock = new ReentrantLock();
  private final Demand demand = new Demand();

  /** The sequence as the last reservation left it, and the revision that this made. */
  private @Nullable StoredSequence reserved;

  private long revision;
  private long next;
  private long left;

  Counter(String id) {
    this.id = id;
  }

  /** Begins a statement, and drops the reserved values if what it has read outdates them. */
  void begin(ObjectSet seen, SchemaObjects store, Cancellation cancellation) {
    locked(
        cancellation,
        () -> {
          demand.count();
          // Another connection may have reserved since the statement read the objects.
          if (left > 0
              && isOutdated(seen)
              && (seen.revision() > revision || isOutdated(store.read()))) {
            left = 0;
          }
        });
  }

  private boolean isOutdated(ObjectSet seen) {
    StoredSequence own = Objects.requireNonNull(reserved);
    StoredSequence now = seen.sequence(id);
    return now == null
        || now.epoch() != own.epoch()
        || (now.last() != own.last()
            && seen.revision() > revision
            && !demand.isBusy()
            && own.options().cache() == 1);
  }

  /**
   * Fills an array with the next values.
   *
   * @param drawn how many the statement has had before, of which it may need as many again
   */
  void draw(long[] values, long drawn, SchemaObjects store, Cancellation cancellation) {
    locked(
        cancellation,
        () -> {
          for (int done = 0; done < values.length; ) {
            if (left == 0) {
              reserve(values.length - done, drawn, store);
            }
            long increment = Objects.requireNonNull(reserved).options().increment();
            for (; left > 0 && done < values.length; left--) {
              values[done++] = next;
              next += increment;
            }
          }
        });
  }

  private void reserve(long needed, long drawn, SchemaObjects store) {
    StoredSequence before = reserved;
    AtomicLong spare = new AtomicLong(-1);
    AtomicReference<StoredSequence.Block> block = new AtomicReference<>();
    UnaryOperator<StoredSequence> take =
        now -> {
          if (spare.get() < 0) {
            spare.set(
                demand.nextSpare(
                    before != null
                        && before.epoch() == now.epoch()
                        && before.last() != now.last()));
          }
          StoredSequence.Block values =
              now.next(needed, Longs.max(spare.get(), drawn, now.options().cache() - 1));
          block.set(values);
          return now.reservedTo(values.last());
        };
    ObjectSet after;
    try {
      after = store.update(objects -> objects.change(id, StoredSequence.class, take));
    } catch (QueryException e) {
      // At worst values are skipped, and the statement itself has had no effect.
      throw e.state() == SqlState.COMMIT_OUTCOME_UNKNOWN
          ? SqlState.CONFLICT.error("The values of a sequence were not reserved; try again", e)
          : e;
    }
    StoredSequence.Block values = Objects.requireNonNull(block.get());
    reserved = after.sequence(id);
    revision = after.revision();
    next = values.first();
    left = values.count();
  }

  /** Frees the reserved values if they are more than some, unless others have reserved since. */
  void giveBack(long kept, SchemaObjects store, Cancellation cancellation) {
    locked(
        cancellation,
        () -> {
          StoredSequence own = reserved;
          if (own == null || left <= kept) {
            return;
          }
          left = 0;
          StoredSequence shorter = own.reservedTo(next - own.options().increment());
          reserved = shorter;
          store.update(
              objects -> {
                StoredSequence now = objects.sequence(id);
                return now != null && isLatest(own, now)
                    ? objects.with(now.reservedTo(shorter.last()))
                    : objects;
              });
        });
  }

  /** Drops the reserved values, after this process has reset the sequence. */
  void forget(Cancellation cancellation) {
    locked(cancellation, () -> left = 0);
  }

  /** Returns a sequence without the values that this process has reserved and not given. */
  StoredSequence unreserved(StoredSequence now, Cancellation cancellation) {
    return TableLocks.locked(
        lock,
        cancellation,
        () ->
            left > 0 && isLatest(Objects.requireNonNull(reserved), now)
                ? now.reservedTo(next - now.options().increment())
                : now);
  }

  private static boolean isLatest(StoredSequence own, StoredSequence now) {
    return now.epoch() == own.epoch() && now.last() == own.last();
  }

  private void locked(Cancellation cancellation, Runnable work) {
    TableLocks.locked(
        lock,
        cancellation,
        () -> {
          work.run();
          return true;
        });
  }
}
