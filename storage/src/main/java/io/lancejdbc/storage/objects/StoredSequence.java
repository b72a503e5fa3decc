package io.lancejdbc.storage.objects;

import com.google.common.primitives.Longs;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.storage.JsonObject;
import io.lancejdbc.storage.SequenceOptions;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * A sequence, as far as all processes have reserved its values.
 *
 * @param epoch changes whenever the values that processes have reserved must not be used any more
 * @param last the last value that is reserved; unless {@code called}, the first that is free
 */
public record StoredSequence(
    @Override String id,
    @Override String name,
    SequenceOptions options,
    @Nullable Owner owner,
    long epoch,
    long last,
    boolean called)
    implements StoredObject {
  static final String KIND = "sequence";

  /** Of the values that are left, a process reserves at most one in so many ahead of need. */
  private static final int MIN_LEFT_PER_SPARE = 64;

  /**
   * The column, of a table in the same schema, with which a sequence is dropped.
   *
   * @param identity the id of the column's {@link Identity}, if this is its counter
   */
  public record Owner(String table, String column, @Nullable String identity) {}

  /** Values that follow each other. */
  record Block(long first, long count, long increment) {
    long last() {
      return first + (count - 1) * increment;
    }
  }

  /** Returns a sequence that has given no value yet. */
  public static StoredSequence create(String name, SequenceOptions options, @Nullable Owner owner) {
    return new StoredSequence(StoredObject.newId(), name, options, owner, 0, 0, false)
        .reset(options.start(), false);
  }

  static StoredSequence of(String id, String name, JsonObject json) {
    Owner owner =
        json.has("table")
            ? new Owner(json.text("table"), json.text("column"), json.textOrNull("identity"))
            : null;
    return new StoredSequence(
        id,
        name,
        SequenceOptions.of(json),
        owner,
        json.number("epoch"),
        json.number("last"),
        json.flag("called"));
  }

  @Override
  public String kind() {
    return KIND;
  }

  @Override
  public JsonObject definition() {
    JsonObject json =
        options.addTo(new JsonObject().put("last", last).put("called", called).put("epoch", epoch));
    return owner == null
        ? json
        : json.put("table", owner.table())
            .put("column", owner.column())
            .put("identity", owner.identity());
  }

  public boolean isOwnedBy(String table) {
    return owner != null && owner.table().equals(table);
  }

  public boolean isOwnedBy(String table, String column) {
    return owner != null && isOwnedBy(table) && owner.column().equals(column);
  }

  /** Returns the id of the {@link Identity} whose counter this is; null if there is none. */
  public @Nullable String identity() {
    return owner == null ? null : owner.identity();
  }

  public StoredSequence named(String newName) {
    return new StoredSequence(id, newName, options, owner, epoch, last, called);
  }

  public StoredSequence ownedBy(@Nullable Owner newOwner) {
    return new StoredSequence(id, name, options, newOwner, epoch, last, called);
  }

  /** Returns this sequence at a value, and void in all that was reserved. */
  public StoredSequence reset(long value, boolean given) {
    long newEpoch = ThreadLocalRandom.current().nextLong(1L << 53);
    return new StoredSequence(id, name, options, owner, newEpoch, value, given);
  }

  /** Applies options as they are written, RESTART among them. */
  public StoredSequence altered(DataType type, Map<String, String> written) {
    SequenceOptions changed = options.with(type, written);
    return new StoredSequence(id, name, changed, owner, epoch, last, called)
        .reset(changed.restart(written, last), called && !written.containsKey("restart"));
  }

  /** Returns this sequence, moved on if it has yet to give a value that is in use. */
  public StoredSequence beyond(long used) {
    int order = Long.compare(used, last) * Long.signum(options.increment());
    return order > 0 || (order == 0 && !called)
        ? reset(Longs.constrainToRange(used, options.min(), options.max()), true)
        : this;
  }

  StoredSequence reservedTo(long value) {
    return new StoredSequence(id, name, options, owner, epoch, value, true);
  }

  /** Returns the next values, at least one, which end where the sequence ends or cycles. */
  Block next(long needed, long spare) {
    long increment = options.increment();
    long first = last;
    if (called && stepsAfter(last) != 0) {
      first += increment;
    } else if (called) {
      if (!options.cycle()) {
        throw SqlState.SEQUENCE_EXHAUSTED
            .error(
                "Sequence "
                    + SqlText.name(name)
                    + " has reached its "
                    + (increment > 0 ? "maximum, " + options.max() : "minimum, " + options.min()))
            .about(name);
      }
      first = increment > 0 ? options.min() : options.max();
    }
    long steps = stepsAfter(first);
    long left = steps < 0 ? Long.MAX_VALUE : steps;
    long wanted = needed - 1 + Math.min(spare, left / MIN_LEFT_PER_SPARE);
    return new Block(first, Math.min(wanted, left) + 1, increment);
  }

  /** Returns how many values follow one, as an unsigned number. */
  private long stepsAfter(long value) {
    long increment = options.increment();
    return increment > 0
        ? Long.divideUnsigned(options.max() - value, increment)
        : Long.divideUnsigned(value - options.min(), -increment);
  }
}
