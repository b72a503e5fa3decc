package io.lancejdbc.storage.catalog;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.storage.config.CatalogOptions;
import io.lancejdbc.storage.sdk.runtime.NativeRuntime;

/** Decides whether rows are reached in their storage, by Lance's library, or through a server. */
public final class DataAccess {
  private static final String REMEDY =
      " Without it, connect to a Lance REST service by jdbc:lance:http://host:port; on a machine"
          + " that has the library, lance-sql serve DIR starts one.";

  private DataAccess() {}

  /** Loads the library if a connection needs it, and refuses one that could reach no rows. */
  public static void prepare(CatalogOptions options) {
    boolean service =
        options.impl() != null || options.location().matches("(?is)(\\w+:)?(https?|thrift)://.*");
    if (!service && options.dataAccess().equals("server")) {
      throw SqlState.NOT_SUPPORTED.error(
          "data_access=server needs the URL of a Lance REST service");
    }
    if (!service || !usesServer(options)) {
      QueryException failure = NativeRuntime.loadFailure();
      if (failure != null) {
        throw failure
            .state()
            .error(
                failure.getMessage() + (service ? " Or set data_access=server." : REMEDY),
                failure.getCause());
      }
    }
  }

  static boolean usesServer(CatalogOptions options) {
    String chosen = options.dataAccess();
    return chosen.equals("server") || (chosen.equals("auto") && !NativeRuntime.hasLibrary());
  }
}
