package io.lancejdbc.engine.temporal;

import io.lancejdbc.engine.function.FunctionDefinition;
import io.lancejdbc.engine.function.FunctionInfo;
import io.lancejdbc.engine.function.FunctionRegistry;

/** Registers the date and time functions. */
public final class TemporalFunctions {
  private TemporalFunctions() {}

  public static void register(FunctionRegistry registry) {
    registry.family(Extraction::register);
    registry.family(Truncation::register);
    registry.family(DateUnitFunctions::register);
    registry.family(ClockFunctions::register);
    registry.family(TemporalConstructors::register);
    registry.family(FormatFunctions::register);
  }

  static FunctionDefinition define(FunctionRegistry registry, String name, String... aliases) {
    return registry.define(name, FunctionInfo.Category.TIME_DATE, aliases);
  }
}
