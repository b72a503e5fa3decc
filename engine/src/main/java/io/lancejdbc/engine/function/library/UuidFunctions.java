package io.lancejdbc.engine.function.library;

import static io.lancejdbc.engine.expr.Kernels.rowWise;
import static io.lancejdbc.engine.function.FunctionInfo.Category.SYSTEM;

import io.lancejdbc.engine.function.FunctionRegistry;
import io.lancejdbc.engine.text.UuidText;
import io.lancejdbc.engine.type.DataType;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;

/** The functions that make UUIDs, as RFC 9562 lays them out. */
final class UuidFunctions {
  private static final int FRACTION_BITS = 12;
  private static final int NANOS_PER_MILLI = 1_000_000;
  private static final long VERSION_7 = 0x7000;

  /** The time in the last UUID of version 7, in 4,096ths of a millisecond. */
  private static final AtomicLong LAST_TICK = new AtomicLong();

  private UuidFunctions() {}

  static void register(FunctionRegistry registry) {
    registry
        .define("uuid", SYSTEM, "gen_random_uuid", "uuidv4", "uuid_generate_v4")
        .markVolatile()
        .overload(DataType.UUID, rowWise(values -> random().array()));
    registry
        .define("uuidv7", SYSTEM)
        .markVolatile()
        .overload(DataType.UUID, rowWise(values -> random().putLong(0, nextTime()).array()));
  }

  private static ByteBuffer random() {
    UUID uuid = UUID.randomUUID();
    return ByteBuffer.allocate(UuidText.BYTES)
        .putLong(uuid.getMostSignificantBits())
        .putLong(uuid.getLeastSignificantBits());
  }

  /** Returns the first half of version 7, which ascends even if the clock stands or steps back. */
  private static long nextTime() {
    Instant now = Instant.now();
    long nanos = now.getLong(ChronoField.NANO_OF_SECOND) % NANOS_PER_MILLI;
    long fraction = (nanos << FRACTION_BITS) / NANOS_PER_MILLI;
    long clock = (now.toEpochMilli() << FRACTION_BITS) | fraction;
    long tick = LAST_TICK.updateAndGet(last -> Math.max(last + 1, clock));
    return ((tick >>> FRACTION_BITS) << Short.SIZE) | VERSION_7 | (tick % (1 << FRACTION_BITS));
  }
}
