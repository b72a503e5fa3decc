package io.lancejdbc.engine.function;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Finds scalar functions and operators by their lower-case names, and types their calls. */
public final class Functions {
  private static final FunctionRegistry REGISTRY = new FunctionRegistry();

  static {
    ServiceLoader.load(FunctionLibrary.class, Functions.class.getClassLoader())
        .forEach(library -> library.register(REGISTRY));
  }

  private Functions() {}

  /** Checks the arguments, casts them as the function needs, and returns the typed call. */
  public static Expression call(String name, List<Expression> arguments) {
    FunctionDefinition definition = REGISTRY.find(name);
    if (definition == null) {
      String nearest = Names.nearest(name, list().stream().map(FunctionInfo::name).toList());
      QueryException missing =
          SqlState.NO_SUCH_FUNCTION.error("Function " + name + " does not exist").about(name);
      throw nearest == null ? missing : missing.withRemedy("the nearest is " + nearest);
    }
    return definition.resolve(name, arguments);
  }

  public static Expression call(String name, Expression... arguments) {
    return call(name, List.of(arguments));
  }

  public static boolean exists(String name) {
    return REGISTRY.find(name) != null;
  }

  /** Lists every name and alias that is not an operator symbol, in alphabetical order. */
  public static List<FunctionInfo> list() {
    List<FunctionInfo> functions = new ArrayList<>();
    REGISTRY
        .all()
        .forEach(
            (name, definition) -> {
              if (Character.isLetter(name.charAt(0))) {
                functions.add(
                    new FunctionInfo(name, definition.category(), definition.signature(name)));
              }
            });
    return functions;
  }

  /** Returns the best type for a parameter marker, given the arguments whose types are known. */
  public static @Nullable DataType expectedType(
      String name, List<@Nullable DataType> argumentTypes, int position) {
    FunctionDefinition definition = REGISTRY.find(name);
    return definition == null ? null : definition.expectedType(argumentTypes, position);
  }
}
