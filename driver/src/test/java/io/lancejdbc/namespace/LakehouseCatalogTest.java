package io.lancejdbc.namespace;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.lancejdbc.lakehouse.Servers;
import io.lancejdbc.testing.LoopbackServer;
import io.lancejdbc.testing.SdkCatalog;
import io.lancejdbc.testing.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestInfo;
import org.lance.namespace.LanceNamespace;

/** The shared suite on catalogs whose root holds no tables, so a new schema is made the root. */
final class LakehouseCatalogTest {
  private static final AtomicInteger SCHEMAS = new AtomicInteger();

  abstract static class Suite extends NestedCatalogSuite {
    private final String schema = "shared" + SCHEMAS.incrementAndGet();
    private Connection owner;

    boolean nests() {
      return true;
    }

    @BeforeEach
    void skipChildSchemas(TestInfo test) {
      assumeTrue(
          nests() || test.getTestMethod().orElseThrow().getDeclaringClass() == CatalogSuite.class);
    }

    @AfterEach
    void closeOwner() throws SQLException {
      owner.close();
    }

    @Override
    SdkCatalog otherProgram() throws SQLException {
      owner = DriverManager.getConnection(url() + "root=" + root);
      Sql.execute(owner, "CREATE SCHEMA " + schema);
      return new SdkCatalog(owner.unwrap(LanceNamespace.class), schema);
    }

    @Override
    Connection connect(String properties) throws SQLException {
      String parent = "parent=" + schema;
      return DriverManager.getConnection(
          url()
              + (properties.startsWith("parent=")
                  ? properties.replace("parent=", parent + (properties.contains("$") ? "$" : "."))
                  : parent + "&" + properties));
    }

    @Override
    Path placeOf(String name) {
      return sdk.declareTable(name);
    }

    @Override
    boolean hidesDeclaredTables() {
      return false;
    }
  }

  @Nested
  @Tag("services")
  final class Iceberg extends Suite {
    @Override
    String url() {
      return "jdbc:lance:iceberg:http://" + Servers.iceberg().address() + "?";
    }

    /** Iceberg's JDBC catalog stores levels joined by dots. */
    @Override
    boolean keepsDots() {
      return false;
    }
  }

  @Nested
  final class Polaris extends Suite {
    @AutoClose private final LoopbackServer server = Servers.newPolaris();

    @Override
    String url() {
      return "jdbc:lance:polaris:" + server.uri() + "?catalog=lake&";
    }
  }

  @Nested
  final class Unity extends Suite {
    @AutoClose private final LoopbackServer server = Servers.newUnity();

    @Override
    String url() {
      return "jdbc:lance:unity:" + server.uri() + "?catalog=lake&";
    }

    @Override
    boolean nests() {
      return false;
    }

    @Override
    boolean takesAnyName() {
      return false;
    }
  }

  @Nested
  @Tag("services")
  final class Hive extends Suite {
    @Override
    String url() {
      return "jdbc:lance:hive:thrift://" + Servers.hive().address() + "?";
    }

    @Override
    boolean nests() {
      return false;
    }

    @Override
    boolean takesAnyName() {
      return false;
    }

    @Override
    boolean keepsCase() {
      return false;
    }
  }
}
