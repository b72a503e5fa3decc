package io.lancejdbc.storage.objects;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.storage.SequenceOptions;
import java.util.function.UnaryOperator;

/** One statement's use of a sequence. Any thread may call. */
public final class OpenSequence implements AutoCloseable {
  private final Counters connection;
  private final Counter counter;
  private final SchemaObjects store;
  private final ObjectSet seen;
  private final StoredSequence sequence;
  private final Cancellation cancellation;
  private long drawn;

  OpenSequence(
      Counters connection,
      Counter counter,
      SchemaObjects store,
      ObjectSet seen,
      StoredSequence sequence,
      Cancellation cancellation) {
    this.connection = connection;
    this.counter = counter;
    this.store = store;
    this.seen = seen;
    this.sequence = sequence;
    this.cancellation = cancellation;
  }

  /** Fills an array, which is not empty, with the next values. */
  public synchronized void next(long[] values) {
    if (drawn == 0) {
      counter.begin(seen, store, cancellation);
    }
    counter.draw(values, drawn, store, cancellation);
    drawn += values.length;
    connection.remember(sequence.id(), values[values.length - 1], true);
  }

  /** Returns the value that the connection drew or set last; 55000 if there is none. */
  public long current() {
    Long value = connection.current(sequence.id());
    if (value == null) {
      throw SqlState.NOT_READY
          .error(
              "This connection has not called nextval of sequence "
                  + SqlText.name(sequence.name())
                  + " yet")
          .about(sequence.name());
    }
    return value;
  }

  /** Makes a value the last that was given, or the next to give. */
  public void set(long value, boolean given) {
    change(
        now -> {
          SequenceOptions options = now.options();
          if (value < options.min() || value > options.max()) {
            throw SqlState.NUMERIC_OVERFLOW
                .error(
                    "Value "
                        + value
                        + " is outside sequence "
                        + SqlText.name(now.name())
                        + ", which goes from "
                        + options.min()
                        + " to "
                        + options.max())
                .about(now.name());
          }
          return now.reset(value, given);
        });
    if (given) {
      connection.remember(sequence.id(), value, false);
    }
  }

  /** Changes the sequence from the last value that this process gave, and returns it. */
  public StoredSequence change(UnaryOperator<StoredSequence> change) {
    counter.giveBack(0, store, cancellation);
    ObjectSet after =
        store.update(objects -> objects.change(sequence.id(), StoredSequence.class, change));
    counter.forget(cancellation);
    return after.get(sequence.id(), StoredSequence.class);
  }

  /** Returns the sequence at the last value that may have been given. */
  public StoredSequence state() {
    return counter.unreserved(sequence, cancellation);
  }

  /** Gives back what a large statement has reserved in vain. */
  @Override
  public synchronized void close() {
    if (drawn > Demand.MAX_SPARE) {
      Counters.giveBack(
          counter, Math.max(Demand.MAX_SPARE, sequence.options().cache()), store, cancellation);
    }
  }
}
