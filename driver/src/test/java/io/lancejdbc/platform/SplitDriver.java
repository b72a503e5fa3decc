package io.lancejdbc.platform;

import io.lancejdbc.storage.config.CatalogUrl;
import io.lancejdbc.testing.MirroredBucket;
import io.lancejdbc.testing.S3Server;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Takes the driver's place while it is open. Its connections to folders write with Lance's library,
 * and query without it: in the folder itself, or in a copy on S3.
 */
final class SplitDriver implements AutoCloseable {
  private static final Map<Path, MirroredBucket> BUCKETS = new ConcurrentHashMap<>();

  private final Driver whole = DriverManager.getDriver(CatalogUrl.PREFIX);
  private final Driver registered;
  private final Path scratch;
  private final boolean onS3;
  private final AtomicLong reads = new AtomicLong();

  /** Takes a folder for the catalogs that would be temporary, since two drivers must see them. */
  SplitDriver(Path scratch, boolean onS3) throws SQLException {
    this.scratch = scratch;
    this.onS3 = onS3;
    registered =
        (Driver)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Driver.class},
                (proxy, method, arguments) ->
                    method.getName().equals("connect")
                        ? connect((String) arguments[0], (Properties) arguments[1])
                        : method.invoke(whole, arguments));
    DriverManager.deregisterDriver(whole);
    DriverManager.registerDriver(registered);
  }

  /** Returns how many statements have run without the library. */
  long reads() {
    return reads.get();
  }

  private Connection connect(String url, Properties properties) throws SQLException, IOException {
    if (!CatalogUrl.accepts(url)) {
      return null;
    }
    String location = CatalogUrl.parse(url).location();
    if (location.contains("://")) {
      return whole.connect(url, properties);
    }
    String query = url.substring(CatalogUrl.PREFIX.length() + location.length());
    Path folder = location.isEmpty() ? Files.createTempDirectory(scratch, "") : Path.of(location);
    String local = CatalogUrl.PREFIX + folder + query;
    Connection writer = whole.connect(local, properties);
    if (!onS3) {
      return SplitConnection.of(
          writer, LoaderWithoutLibraries.DRIVER.connect(local, properties), reads::incrementAndGet);
    }
    MirroredBucket bucket = BUCKETS.computeIfAbsent(folder, unused -> new MirroredBucket());
    Properties remote = S3Server.shared().properties();
    remote.putAll(properties);
    return SplitConnection.of(
        writer,
        LoaderWithoutLibraries.DRIVER.connect(
            CatalogUrl.PREFIX + bucket.copyOf(folder) + query, remote),
        () -> {
          reads.incrementAndGet();
          bucket.copyOf(folder);
        });
  }

  @Override
  public void close() throws SQLException {
    DriverManager.deregisterDriver(registered);
    DriverManager.registerDriver(whole);
  }
}
