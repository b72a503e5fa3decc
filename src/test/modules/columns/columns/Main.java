package columns;

import io.lancejdbc.api.LanceArrow;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;

/** Passes a row through Arrow's C interface, and prints it as a vector. */
public final class Main {
  private Main() {}

  public static void main(String[] args) throws IOException, SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:lance:");
        BufferAllocator allocator = new RootAllocator()) {
      LanceArrow arrow = connection.unwrap(LanceArrow.class);
      connection.createStatement().execute("CREATE TABLE t (n INTEGER)");
      try (var stream = arrow.export("SELECT 42 AS n")) {
        arrow.insert("t", stream.address());
      }
      try (ArrowReader reader = arrow.query(allocator, "SELECT n FROM t")) {
        reader.loadNextBatch();
        System.out.println(reader.getVectorSchemaRoot().getVector(0));
      }
    }
  }
}
