package io.lancejdbc.storage.catalog;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.format.store.LocalPaths;
import io.lancejdbc.lakehouse.IcebergRegistry;
import io.lancejdbc.lakehouse.LakehouseNamespace;
import io.lancejdbc.lakehouse.PolarisRegistry;
import io.lancejdbc.lakehouse.Registry;
import io.lancejdbc.lakehouse.UnityRegistry;
import io.lancejdbc.storage.client.RemoteCalls;
import io.lancejdbc.storage.config.Address;
import io.lancejdbc.storage.config.CatalogOptions;
import io.lancejdbc.storage.rest.HttpService;
import java.time.Duration;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Starts the client of an {@code iceberg:}, {@code polaris:}, {@code unity:} or {@code hive:} URL.
 */
final class Lakehouses {
  static final Pattern URL = Pattern.compile("(?is)(iceberg|polaris|unity|hive):(.*)");

  private static final Pattern THRIFT =
      Pattern.compile(
          "(?i)thrift://([\\w.-]+|\\[[\\p{XDigit}:.]+])(?::([1-5]?\\d{1,4}|6[0-5]\\d{3}))?/?");
  private static final String HIVE_CLASS = "io.lancejdbc.lakehouse.hive.HiveRegistry";
  private static final String HIVE_PORT = "9083";

  private Lakehouses() {}

  /** Takes a match of {@link #URL}. */
  static LakehouseNamespace connect(Matcher url, CatalogOptions options, RemoteCalls calls) {
    if ("server".equalsIgnoreCase(options.properties().get("data_access"))) {
      throw SqlState.NOT_SUPPORTED.error(
          "This catalog serves no rows; data_access=server needs a Lance REST service");
    }
    String kind = url.group(1).toLowerCase(Locale.ROOT);
    String root = root(options);

    if (kind.equals("hive")) {
      Registry hive = hive(url.group(2), options, Lakehouses.class.getClassLoader());
      calls.abortWith(hive::close);
      return new LakehouseNamespace(hive, root);
    }
    if (!url.group(2).matches("(?is)https?:.*")
        || !(Address.parse(url.group(2), SqlState.CANNOT_CONNECT)
            instanceof Address.Service address)) {
      throw SqlState.CANNOT_CONNECT.error("Write " + kind + ": and then an http: or https: URL");
    }
    String path =
        kind.equals("polaris")
            ? PolarisRegistry.API_PATH
            : kind.equals("unity") ? UnityRegistry.API_PATH : "";
    HttpService service =
        new HttpService(
            address.uri().endsWith(path) ? address.uri() : address.uri() + path, options);
    calls.abortWith(service::close);
    Registry registry =
        calls.call(
            "open the catalog",
            new Cancellation(),
            () ->
                switch (kind) {
                  case "iceberg" -> new IcebergRegistry(service, warehouse(options));
                  case "polaris" -> new PolarisRegistry(service, catalog(options));
                  default -> new UnityRegistry(service, catalog(options));
                });
    return new LakehouseNamespace(registry, root);
  }

  static Registry hive(String address, CatalogOptions options, ClassLoader loader) {
    Matcher thrift = THRIFT.matcher(address);
    if (!thrift.matches()) {
      throw SqlState.CANNOT_CONNECT.error("Write hive:thrift:// and then one host and its port");
    }
    String catalog = warehouse(options);
    if (catalog != null && !catalog.matches("\\w+")) {
      throw SqlState.CANNOT_CONNECT.error(
          "A metastore's catalog is named with letters, digits and _; the place for new tables is"
              + " the property root");
    }
    int port = Integer.parseInt(Objects.requireNonNullElse(thrift.group(2), HIVE_PORT));
    try {
      return Class.forName(HIVE_CLASS, true, loader)
          .asSubclass(Registry.class)
          .getConstructor(
              String.class, int.class, String.class, Duration.class, Duration.class, int.class)
          .newInstance(
              thrift.group(1),
              port,
              catalog,
              options.connectTimeout(),
              options.readTimeout(),
              options.maxRetries());
    } catch (ReflectiveOperationException | LinkageError e) {
      throw SqlState.CANNOT_CONNECT.error(
          "Hive support is not installed; put lance-jdbc-hive.jar beside the standalone jar, or add"
              + " the dependency io.lancejdbc:lance-jdbc-hive. Both are built by mvn -Phive",
          e);
    }
  }

  private static @Nullable String warehouse(CatalogOptions options) {
    return options.properties().getOrDefault("catalog", options.properties().get("warehouse"));
  }

  private static String catalog(CatalogOptions options) {
    String catalog = warehouse(options);
    if (catalog == null || catalog.isEmpty()) {
      throw SqlState.CANNOT_CONNECT.error(
          "Name one of the server's catalogs in the property catalog");
    }
    return catalog;
  }

  private static @Nullable String root(CatalogOptions options) {
    String root = options.properties().getOrDefault("root", "");
    if (root.isEmpty()) {
      return null;
    }
    Address address = Address.parse(LakehouseNamespace.forLance(root), SqlState.CANNOT_CONNECT);
    if (address instanceof Address.Service) {
      throw SqlState.CANNOT_CONNECT.error("Property root must be a directory or an object store");
    }
    return address instanceof Address.Local local
        ? LocalPaths.text(local.path())
        : root.replaceFirst("/+$", "");
  }
}
