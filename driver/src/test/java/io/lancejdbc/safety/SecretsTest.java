package io.lancejdbc.safety;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.LanceDataSource;
import io.lancejdbc.LanceDriver;
import io.lancejdbc.session.config.ConnectionProperty;
import io.lancejdbc.testing.ChildJvm;
import io.lancejdbc.testing.FullerServer;
import io.lancejdbc.testing.LoopbackServer;
import io.lancejdbc.testing.LoopbackServer.Reply;
import io.lancejdbc.testing.LoopbackServer.Request;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lance.namespace.LanceNamespace;

/**
 * Plants a secret in every credential, and has a child JVM print all that the driver says and logs
 * while servers answer well, and while they repeat what they were sent.
 */
final class SecretsTest {
  private static final String SECRET = "hunter2";
  private static final String OAUTH2_LOGIN =
      Base64.getEncoder().encodeToString(("app:" + secret("oauth2_client_secret")).getBytes(UTF_8));
  private static final List<String> ALWAYS =
      List.of(
          "password",
          "api_key",
          "trust_store_password",
          "headers.x-tenant",
          "storage.aws_access_key_id",
          "storage.aws_secret_access_key",
          "storage.aws_session_token",
          "storage.azure_storage_account_key",
          "storage.azure_storage_sas_key",
          "storage.google_service_account_key");
  private static final List<String> STATEMENTS =
      List.of(
          "SHOW ALL",
          "SHOW auth_token",
          "SET api_key = 'other'",
          "SHOW SCHEMAS",
          "SHOW TABLES",
          "SELECT * FROM information_schema.tables",
          "SELECT * FROM missing",
          "SELECT * FROM t",
          "EXPLAIN ANALYZE SELECT * FROM t WHERE id = 1",
          "SHOW CREATE TABLE t",
          "SHOW VERSIONS FROM t",
          "INSERT INTO t VALUES (2)",
          "CREATE TABLE u AS SELECT 1 AS id",
          "DROP TABLE u");

  @Test
  void everySecretPropertyIsPlanted() {
    assertThat(Stream.of(ConnectionProperty.values()).filter(ConnectionProperty::secret))
        .map(property -> property.key().replace("*", ""))
        .allMatch(key -> (token() + oauth2("")).contains("&" + key));
  }

  @Test
  void noMessagePlanMetadataOrLogShowsASecret(@TempDir Path folder) throws Exception {
    ProcessBuilder child =
        ChildJvm.of(SecretsTest.class, folder, "-Dslf4j.provider=" + PrintedLogs.class.getName());
    child.environment().put("LANCE_LOG", "debug");
    String output = ChildJvm.output(child);
    assertThat(
            output
                .lines()
                .filter(line -> line.contains(SECRET) || line.contains(OAUTH2_LOGIN))
                .distinct()
                .limit(20))
        .isEmpty();
    assertThat(output).contains("DEBUG org.apache.hc", "you sent", "Scan", "Bearer ***");
  }

  public static void main(String[] arguments) throws Exception {
    Path catalog = Files.createDirectory(Path.of("catalog").toAbsolutePath());
    try (Connection connection = Sql.connect(catalog)) {
      Sql.execute(connection, "CREATE TABLE t AS SELECT 1 AS id");
    }
    try (LoopbackServer echo = new LoopbackServer(request -> echo(403, request));
        LoopbackServer tokens =
            new LoopbackServer(
                request -> Reply.json(200, "{\"access_token\": \"" + secret("access") + "\"}"));
        FullerServer service = new FullerServer(catalog)) {
      String store =
          "?max_retries=0&storage.aws_region=us-east-1&storage.allow_http=true"
              + "&storage.client_max_retries=0&storage.aws_endpoint="
              + echo.uri();
      String served = service.url() + "&" + store.substring(1);
      String local = "jdbc:lance:" + catalog + store + token();
      use(local + "&misspelt_tokn=" + SECRET);
      use(local + "&impl=" + Indiscreet.class.getName());
      use("jdbc:lance:s3://bucket/lake" + store + token());
      use(local.replace('?', ';').replace('&', ';'));
      use(served.replace("://", "://app:" + SECRET + "@"));
      useExternalTables(local, echo.uri());
      useVendedKeys(store + token(), echo.uri());
      for (String login : List.of(token(), oauth2(tokens.uri()))) {
        String rest = served + login;
        use(rest);
        for (int status : new int[] {200, 400, 401, 404, 500}) {
          try (Connection connection = DriverManager.getConnection(rest)) {
            service.front().answerWith(request -> echo(status, request));
            run(connection, STATEMENTS);
          }
          for (String kind : List.of("", "iceberg:", "polaris:", "unity:")) {
            use("jdbc:lance:" + kind + service.front().uri() + store + "&catalog=c" + login);
          }
          use(served + oauth2(service.front().uri()));
          service.front().answerWith(service::answer);
        }
      }
      use(served + token() + "&trust_store=" + Files.writeString(Path.of("store"), "x"));
    }
    System.exit(0);
  }

  private static String secret(String name) {
    return SECRET + "-" + name.replaceAll("\\W", "_");
  }

  private static String planted(String last) {
    return Stream.concat(ALWAYS.stream(), Stream.of(last))
        .map(name -> "&" + name + "=" + secret(name))
        .collect(Collectors.joining());
  }

  private static String token() {
    return planted("auth_token");
  }

  private static String oauth2(String endpoint) {
    return planted("oauth2_client_secret") + "&oauth2_client_id=app&oauth2_endpoint=" + endpoint;
  }

  /** Repeats the credentials of a request, in a text that is short enough to be quoted whole. */
  private static Reply echo(int status, Request request) {
    String sent =
        Stream.of("Authorization", "x-api-key", "x-tenant", "x-amz-security-token")
            .flatMap(name -> request.headers().getOrDefault(name, List.of()).stream())
            .map(value -> value.replaceFirst("/\\d{8}/.*", ""))
            .collect(Collectors.joining(" ", "\"you sent ", "\""));
    return Reply.json(
        status,
        "{\"error\": %1$s, \"message\": %1$s, \"namespaces\": %1$s, \"tables\": %1$s, \"version\": %1$s}"
            .formatted(sent));
  }

  private static void useExternalTables(String url, String endpoint) throws SQLException {
    String options =
        " OPTIONS ('aws_access_key_id' '%s', 'aws_secret_access_key' '%s', 'aws_session_token' '%s',"
                .formatted(secret("id"), secret("key"), secret("session"))
            + " 'aws_region' 'us-east-1', 'aws_endpoint' '"
            + endpoint
            + "')";
    String create = "CREATE EXTERNAL TABLE e STORED AS LANCE LOCATION ";
    try (Connection connection = DriverManager.getConnection(url)) {
      run(
          connection,
          List.of(
              "SELECT * FROM 's3://bucket/t.lance'",
              create + "'s3://bucket/t.lance'" + options,
              create + "'catalog/t.lance'" + options.replace("' '", "' 'a' '"),
              create + "'catalog/t.lance'" + options,
              "SHOW CREATE TABLE e",
              "EXPLAIN SELECT * FROM e"));
    }
  }

  private static void useVendedKeys(String properties, String endpoint) throws IOException {
    String description =
        """
        {"namespaces": [], "tables": ["t"], "location": "s3://bucket/vended.lance",
         "storage_options": {"aws_access_key_id": "%s", "aws_secret_access_key": "%s",
           "aws_session_token": "%s", "aws_region": "us-east-1", "aws_endpoint": "%s"}}
        """
            .formatted(secret("lent id"), secret("lent key"), secret("lent session"), endpoint);
    try (LoopbackServer vendor = new LoopbackServer(request -> Reply.json(200, description))) {
      use("jdbc:lance:" + vendor.uri() + properties);
    }
  }

  private static void use(String url) {
    print(
        () -> {
          for (DriverPropertyInfo property : new LanceDriver().getPropertyInfo(url, null)) {
            System.out.println(property.value);
          }
          LanceDataSource source = new LanceDataSource();
          source.setUrl(url);
          System.out.println(source);
          try (Connection connection = source.getConnection()) {
            describe(connection);
            run(connection, STATEMENTS);
          }
          return "";
        });
  }

  private static void describe(Connection connection) throws SQLException {
    DatabaseMetaData metadata = connection.getMetaData();
    System.out.println(List.of(connection, metadata, connection.getClientInfo()));
    printAll(connection.getWarnings());
    for (Method method : DatabaseMetaData.class.getMethods()) {
      if (method.getParameterCount() == 0) {
        print(() -> method.invoke(metadata));
      }
    }
    print(() -> metadata.getColumns(null, null, null, null));
    print(() -> connection.unwrap(LanceNamespace.class).namespaceId());
  }

  private static void run(Connection connection, List<String> statements) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        print(() -> statement.execute(sql) ? statement.getResultSet() : statement);
        printAll(statement.getWarnings());
      }
    }
  }

  private static void print(Callable<Object> source) {
    try {
      Object value = source.call();
      System.out.println(value instanceof ResultSet result ? Sql.rows(result) : value);
    } catch (Exception e) {
      e.printStackTrace(System.out);
    }
  }

  private static void printAll(SQLException chain) {
    if (chain != null) {
      chain.forEach(System.out::println);
    }
  }

  /** A namespace that fails with its credentials in the message and in the cause. */
  public static final class Indiscreet implements LanceNamespace {
    @Override
    public void initialize(Map<String, String> properties, BufferAllocator allocator) {
      String secrets =
          properties.values().stream().filter(value -> value.contains(SECRET)).toList().toString();
      throw new IllegalStateException(secrets, new IOException(secrets));
    }

    @Override
    public String namespaceId() {
      return "indiscreet";
    }
  }
}
