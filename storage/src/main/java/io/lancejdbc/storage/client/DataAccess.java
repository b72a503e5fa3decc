package io.lancejdbc.storage.client;

import io.lancejdbc.storage.config.CatalogOptions;
import io.lancejdbc.storage.sdk.runtime.NativeRuntime;

/** The former entry points to the native library. */
public final class DataAccess {
  private DataAccess() {}

  public static void prepare(CatalogOptions options) {
    io.lancejdbc.storage.catalog.DataAccess.prepare(options);
  }

  public static boolean hasLibrary() {
    return NativeRuntime.hasLibrary();
  }

  public static void checkLibrary(String action) {
    NativeRuntime.checkLibrary(action);
  }
}
