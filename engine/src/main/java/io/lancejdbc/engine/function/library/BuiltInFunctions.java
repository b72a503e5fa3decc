package io.lancejdbc.engine.function.library;

import io.lancejdbc.engine.function.FunctionLibrary;
import io.lancejdbc.engine.function.FunctionRegistry;
import io.lancejdbc.engine.function.collection.CollectionFunctions;
import io.lancejdbc.engine.function.condition.Comparisons;
import io.lancejdbc.engine.function.condition.Conditionals;
import io.lancejdbc.engine.function.condition.Logic;
import io.lancejdbc.engine.function.json.JsonFunctions;
import io.lancejdbc.engine.function.lock.AdvisoryLockFunctions;
import io.lancejdbc.engine.function.math.Arithmetic;
import io.lancejdbc.engine.function.math.BitOperators;
import io.lancejdbc.engine.function.math.MathFunctions;
import io.lancejdbc.engine.function.regex.RegexFunctions;
import io.lancejdbc.engine.function.sequence.SequenceFunctions;
import io.lancejdbc.engine.function.string.StringFunctions;
import io.lancejdbc.engine.function.vector.VectorFunctions;
import io.lancejdbc.engine.temporal.TemporalFunctions;

/** Registers every operator and scalar function of the engine. */
public final class BuiltInFunctions implements FunctionLibrary {
  @Override
  public void register(FunctionRegistry registry) {
    registry.family(Logic::register);
    registry.family(Comparisons::register);
    registry.family(Arithmetic::register);
    registry.family(Conditionals::register);
    registry.family(BitOperators::register);
    registry.family(SystemFunctions::register);
    registry.family(UuidFunctions::register);
    TemporalFunctions.register(registry);
    registry.family(BuiltInFunctions::registerRarer);
  }

  private static void registerRarer(FunctionRegistry registry) {
    StringFunctions.register(registry);
    MathFunctions.register(registry);
    CollectionFunctions.register(registry);
    registry.family(VectorFunctions::register);
    registry.family(RegexFunctions::register);
    registry.family(JsonFunctions::register);
    registry.family(SequenceFunctions::register);
    registry.family(AdvisoryLockFunctions::register);
  }
}
