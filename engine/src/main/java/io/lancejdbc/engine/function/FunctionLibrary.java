package io.lancejdbc.engine.function;

/** Defines functions. It is found as a service, since definitions call each other by name. */
public interface FunctionLibrary {
  void register(FunctionRegistry registry);
}
