package io.lancejdbc.isolation;

import io.lancejdbc.testing.Sql;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.concurrent.locks.LockSupport;

/**
 * A doctor with a table of her own, who leaves each shift only if the other is still on it. Write
 * skew would leave a shift empty.
 */
final class OnCall {
  static final int SHIFTS = 40;

  private OnCall() {}

  /** Takes the catalog's URL, the doctor's table and the other's. */
  public static void main(String[] args) throws SQLException {
    try (Connection connection = DriverManager.getConnection(args[0])) {
      leaveShifts(connection, args[1], args[2]);
    }
  }

  static void leaveShifts(Connection connection, String own, String other) throws SQLException {
    connection.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
    Sql.execute(connection, "INSERT INTO note VALUES (0, 'ready')");
    while (Sql.rows(connection, "TABLE note").size() < 2) {
      LockSupport.parkNanos(1_000_000);
    }
    for (int shift = 0; shift < SHIFTS; shift++) {
      Sql.execute(
          connection,
          "DELETE FROM %1$s WHERE shift = %3$s AND EXISTS (SELECT 1 FROM %2$s WHERE shift = %3$s)"
              .formatted(own, other, shift));
    }
  }
}
