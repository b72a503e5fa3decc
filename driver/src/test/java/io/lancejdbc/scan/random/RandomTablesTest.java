package io.lancejdbc.scan.random;

import io.lancejdbc.testing.MirroredBucket;
import io.lancejdbc.testing.S3Server;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * What another program wrote is read back as it was given. The system properties {@code
 * tables.first} and {@code tables.count} choose other seeds.
 */
final class RandomTablesTest {
  @TempDir Path directory;

  @TestFactory
  Stream<DynamicTest> whatTheSdkWroteIsReadBack() {
    return tests(new SdkWriter(directory), true, 24, () -> Sql.connect(directory, "threads=2"));
  }

  @TestFactory
  @Tag("services")
  Stream<DynamicTest> whatLanceDbWroteIsReadBack() throws IOException {
    return tests(
        new LanceDbWriter(directory), false, 160, () -> Sql.connect(directory, "threads=2"));
  }

  /** From an object store the reader plans its ranges before it decodes them. */
  @TestFactory
  @Tag("services")
  Stream<DynamicTest> tablesOnS3AreReadBack() {
    MirroredBucket bucket = new MirroredBucket();
    return tests(
        new SdkWriter(directory),
        true,
        40,
        () ->
            DriverManager.getConnection(
                "jdbc:lance:" + bucket.copyOf(directory), S3Server.shared().properties()));
  }

  private Stream<DynamicTest> tests(
      TableWriter writer, boolean sdk, int count, Callable<Connection> connect) {
    int first = Integer.getInteger("tables.first", 1);
    return IntStream.range(first, first + Integer.getInteger("tables.count", count))
        .mapToObj(
            seed ->
                DynamicTest.dynamicTest(
                    "seed " + seed, () -> check(new RandomTable(seed, sdk), writer, connect)))
        .onClose(writer::close);
  }

  private static void check(RandomTable table, TableWriter writer, Callable<Connection> connect)
      throws Exception {
    table.write(writer);
    try (Connection connection = connect.call()) {
      new ReadBack(connection, table).check(List.copyOf(table.columns().keySet()));
    }
  }
}
