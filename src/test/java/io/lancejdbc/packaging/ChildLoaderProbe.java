package io.lancejdbc.packaging;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import java.util.ServiceLoader;

/**
 * Loads the jar as SQL tools do: alone in a class loader that is not the thread's context loader.
 * The arguments are the jar, a URL and a query.
 */
final class ChildLoaderProbe {
  private ChildLoaderProbe() {}

  public static void main(String[] args) throws Exception {
    URL jar = Path.of(args[0]).toUri().toURL();
    try (Connection first = connect(jar, args[1]);
        Connection second = connect(jar, args[1])) {
      print(first, args[2]);
      print(second, args[2]);
    }
    // A loader that comes after the collection of others must not meet their libraries.
    System.gc();
    try (Connection third = connect(jar, args[1])) {
      print(third, args[2]);
    }
  }

  private static Connection connect(URL jar, String url) throws SQLException {
    for (Driver driver : ServiceLoader.load(Driver.class, new URLClassLoader(new URL[] {jar}))) {
      if (driver.acceptsURL(url)) {
        return driver.connect(url, new Properties());
      }
    }
    throw new SQLException("No driver accepts " + url);
  }

  private static void print(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      for (String one : sql.split(";")) {
        for (ResultSet rows = statement.execute(one) ? statement.getResultSet() : null;
            rows != null && rows.next(); ) {
          System.out.println(rows.getString(1));
        }
      }
    }
  }
}
