package io.lancejdbc.testing;

import com.google.common.hash.Hashing;
import com.google.common.reflect.Reflection;
import io.lancejdbc.format.store.LocalPaths;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Runs a suite that prepares and inspects a local folder against S3. Its connections know only the
 * bucket. Before each of their statements the folder's changes are uploaded, and afterwards the
 * bucket's are downloaded.
 */
public final class MirroredBucket implements Driver, AfterEachCallback {
  private static final Pattern USES_STORAGE =
      Pattern.compile(
          "execute.*|prepare.*|commit|rollback|close|getMetaData|setSchema|setAutoCommit");

  private final S3Server server = S3Server.shared();
  private final String remote = S3Server.newFolder();

  /** The MD5 of each file when both sides last had it. */
  private final Map<String, String> common = new HashMap<>();

  private Path folder;
  private List<String> copied = List.of();

  /** Returns the URL, without properties, of the bucket that mirrors a folder. */
  public String url(Path mirrored) {
    folder = mirrored;
    try {
      DriverManager.registerDriver(this);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
    return "jdbc:mirror:" + remote;
  }

  /** Brings the bucket up to date with a folder, and returns the URI of that copy. */
  public synchronized String copyOf(Path mirrored) {
    folder = mirrored;
    try (Stream<Path> entries = Files.walk(folder)) {
      List<String> files =
          entries
              .map(Path::toFile)
              .map(file -> file + " " + file.length() + " " + file.lastModified())
              .toList();
      if (!files.equals(copied)) {
        upload();
        copied = files;
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return remote;
  }

  @Override
  public void afterEach(ExtensionContext context) throws SQLException {
    DriverManager.deregisterDriver(this);
  }

  @Override
  public boolean acceptsURL(String url) {
    return url.startsWith("jdbc:mirror:" + remote);
  }

  @Override
  public Connection connect(String url, Properties info) throws SQLException {
    if (!acceptsURL(url)) {
      return null;
    }
    try {
      upload();
    } catch (IOException e) {
      throw new SQLException(e);
    }
    String real = url.replace("jdbc:mirror:", "jdbc:lance:");
    return mirroring(Connection.class, DriverManager.getConnection(real, server.properties()));
  }

  private <T> T mirroring(Class<T> type, Object target) {
    return Reflection.newProxy(
        type,
        (proxy, method, arguments) -> {
          boolean usesStorage = USES_STORAGE.matcher(method.getName()).matches();
          if (usesStorage) {
            upload();
          }
          try {
            Object result = method.invoke(target, arguments);
            return result instanceof Statement ? mirroring(method.getReturnType(), result) : result;
          } catch (InvocationTargetException e) {
            throw e.getCause();
          } finally {
            if (usesStorage) {
              download();
            }
          }
        });
  }

  private synchronized void upload() throws IOException {
    Set<String> gone = new HashSet<>(common.keySet());
    try (Stream<Path> entries = Files.walk(folder)) {
      for (Path file : entries.filter(Files::isRegularFile).toList()) {
        String key = LocalPaths.text(file).substring(LocalPaths.text(folder).length() + 1);
        byte[] content = Files.readAllBytes(file);
        gone.remove(key);
        if (!md5(content).equals(common.put(key, md5(content)))) {
          server.put(remote + "/" + key, content);
        }
      }
    }
    for (String key : gone) {
      server.delete(remote + "/" + key);
      common.remove(key);
    }
  }

  private synchronized void download() throws IOException {
    Map<String, String> objects = server.list(remote);
    for (String key : List.copyOf(common.keySet())) {
      if (!objects.containsKey(key)) {
        common.remove(key);
        deleteWithEmptyParents(LocalPaths.resolve(folder, key));
      }
    }
    for (String key : objects.keySet()) {
      byte[] content =
          objects.get(key).equals(common.get(key)) ? null : server.get(remote + "/" + key);
      if (content != null) {
        Path file = LocalPaths.resolve(folder, key);
        Files.createDirectories(file.getParent());
        Files.write(file, content);
        common.put(key, md5(content));
      }
    }
  }

  private void deleteWithEmptyParents(Path file) {
    Path entry = file;
    while (!entry.equals(folder) && entry.toFile().delete()) {
      entry = entry.getParent();
    }
  }

  @SuppressWarnings("deprecation") // S3 tags an object with its MD5.
  private static String md5(byte[] content) {
    return Hashing.md5().hashBytes(content).toString();
  }

  @Override
  public DriverPropertyInfo[] getPropertyInfo(String url, Properties info) {
    return new DriverPropertyInfo[0];
  }

  @Override
  public int getMajorVersion() {
    return 1;
  }

  @Override
  public int getMinorVersion() {
    return 0;
  }

  @Override
  public boolean jdbcCompliant() {
    return false;
  }

  @Override
  public Logger getParentLogger() throws SQLFeatureNotSupportedException {
    throw new SQLFeatureNotSupportedException();
  }
}
