package io.lancejdbc.storage;

import com.google.common.collect.MapMaker;
import com.google.common.primitives.Longs;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.store.Stores;
import io.lancejdbc.storage.config.StorageOptions;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.lance.namespace.model.DescribeTableRequest;

/** Gives a table's files, and keeps the credentials that its catalog vends for them valid. */
public final class TableStores {
  private static final String EXPIRY = "expires_at_millis";
  private static final long DEFAULT_MARGIN_MILLIS = 60_000;

  /** By the identity of the link, which a transaction keeps with its table. */
  private static final Map<CatalogLink, Lease> LEASES = new MapMaker().weakKeys().makeMap();

  private TableStores() {}

  /** Returns the table's folder. It may ask this connection's catalog, so no other may use it. */
  public static Store of(TableLocation table) {
    Map<String, String> options = table.storageOptions();
    CatalogLink catalog = table.catalog();
    if (catalog == null || !options.containsKey(EXPIRY)) {
      return Stores.open(table.uri(), options);
    }
    Lease lease = LEASES.computeIfAbsent(catalog, link -> new Lease(options));
    return Stores.open(table.uri(), options, () -> lease.current(catalog));
  }

  private static final class Lease {
    private Map<String, String> options;

    Lease(Map<String, String> options) {
      this.options = options;
    }

    synchronized Map<String, String> current(CatalogLink catalog) {
      long margin = number("refresh_offset_millis", DEFAULT_MARGIN_MILLIS);
      if (System.currentTimeMillis() + margin >= number(EXPIRY, Long.MAX_VALUE)) {
        DescribeTableRequest request =
            new DescribeTableRequest().id(catalog.id()).vendCredentials(true);
        Map<String, String> vended =
            new HashMap<>(
                Objects.requireNonNullElse(
                    catalog.client().describeTable(request).getStorageOptions(), Map.of()));
        vended.values().removeIf(Objects::isNull);
        // Credentials that come without a time never expire.
        vended.putIfAbsent(EXPIRY, "");
        options = Map.copyOf(StorageOptions.overlay(options, vended));
      }
      return options;
    }

    private long number(String name, long otherwise) {
      return Objects.requireNonNullElse(Longs.tryParse(options.getOrDefault(name, "")), otherwise);
    }
  }
}
