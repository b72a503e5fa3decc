package plain;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** Takes pairs of a URL and a script, and prints each row's first value, or else the error. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    for (int i = 0; i < args.length; i += 2) {
      try (Connection connection = DriverManager.getConnection(args[i]);
          Statement statement = connection.createStatement()) {
        statement.execute(args[i + 1]);
        do {
          for (ResultSet rows = statement.getResultSet(); rows != null && rows.next(); ) {
            System.out.println(rows.getString(1));
          }
        } while (statement.getMoreResults() || statement.getUpdateCount() >= 0);
      } catch (SQLException e) {
        System.out.println(e.getSQLState() + " " + e.getMessage());
      }
    }
  }
}
