package io.lancejdbc.engine.function.lock;

import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Kernels;
import io.lancejdbc.engine.function.FunctionInfo;
import io.lancejdbc.engine.function.FunctionRegistry;
import io.lancejdbc.engine.type.DataType;
import java.util.Arrays;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** PostgreSQL's functions of the advisory locks that last for a session. */
public final class AdvisoryLockFunctions {
  /** What PostgreSQL's clients get for the type void. */
  private static final String NOTHING = "";

  private AdvisoryLockFunctions() {}

  public static void register(FunctionRegistry registry) {
    define(
        registry,
        "pg_advisory_lock",
        DataType.VARCHAR,
        (locks, key) -> {
          locks.lock(key, true);
          return NOTHING;
        });
    define(
        registry, "pg_try_advisory_lock", DataType.BOOLEAN, (locks, key) -> locks.lock(key, false));
    define(registry, "pg_advisory_unlock", DataType.BOOLEAN, AdvisoryLocks::unlock);
    registry
        .define("pg_advisory_unlock_all", FunctionInfo.Category.SYSTEM)
        .overload(
            DataType.VARCHAR,
            each(
                (locks, key) -> {
                  locks.unlockAll();
                  return NOTHING;
                }))
        .markVolatile();
  }

  private static void define(
      FunctionRegistry registry,
      String name,
      DataType result,
      BiFunction<AdvisoryLocks, String, Object> function) {
    registry
        .define(name, FunctionInfo.Category.SYSTEM)
        .overload(result, each(function), DataType.BIGINT)
        .overload(result, each(function), DataType.INTEGER, DataType.INTEGER)
        .markVolatile();
  }

  private static Call.Implementation each(BiFunction<AdvisoryLocks, String, Object> function) {
    return (call, context) ->
        Kernels.rowWise(
            call,
            context,
            values ->
                function.apply(
                    context.service(AdvisoryLocks.class),
                    Arrays.stream(values).map(String::valueOf).collect(Collectors.joining("_"))));
  }
}
