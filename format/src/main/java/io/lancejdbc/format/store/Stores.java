package io.lancejdbc.format.store;

import io.lancejdbc.engine.exec.Cancellation;
import java.util.Map;
import java.util.function.Supplier;

/** Finds the store of a location. That sends no request, and leaves nothing to close. */
public final class Stores {
  private Stores() {}

  /** Tells whether a location is a path or a {@code file:} URI. */
  public static boolean isLocal(String location) {
    return !StoreUri.matches(location);
  }

  /** Returns the folder at a path or a URI, given Lance's storage options. */
  public static Store open(String location, Map<String, String> options) {
    return open(location, new StoreOptions(options, () -> options), new Cancellation());
  }

  /**
   * Returns a folder whose credentials expire.
   *
   * @param renewal asked before each request for the options that hold by then
   */
  public static Store open(
      String location, Map<String, String> options, Supplier<Map<String, String>> renewal) {
    return open(location, new StoreOptions(options, renewal), new Cancellation());
  }

  static Store open(String location, StoreOptions options, Cancellation cancellation) {
    return isLocal(location)
        ? new LocalStore(LocalPaths.parse(location), options, cancellation)
        : new ObjectStore(StoreUri.parse(location), options, cancellation);
  }
}
