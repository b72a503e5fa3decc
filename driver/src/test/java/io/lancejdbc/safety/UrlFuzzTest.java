package io.lancejdbc.safety;

import static io.lancejdbc.safety.Fuzzing.ROUNDS;
import static io.lancejdbc.safety.Fuzzing.pick;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import io.lancejdbc.LanceDriver;
import io.lancejdbc.session.config.ConnectionProperty;
import io.lancejdbc.testing.LoopbackServer;
import io.lancejdbc.testing.LoopbackServer.Reply;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;

/**
 * Connects with generated URLs and properties. Each place begins with the child's folder or the
 * test's server, and nothing in it leads upwards. {@code -Dfuzz.rounds} multiplies the inputs.
 */
final class UrlFuzzTest {

  /** Stands between the URL and each name and value of the {@code Properties}. */
  private static final String SEPARATOR = "\u0001";

  private static final Set<String> FILE_PROPERTIES =
      Set.of("temp_directory", "trust_store", "root");
  private static final List<String> NOISE =
      List.of(
          "a",
          "main",
          "s.t",
          "t.lance",
          "/",
          "//",
          "\\",
          "%",
          "%4",
          "%00",
          "%2F",
          "%C3",
          "%26",
          "%20",
          "%0A",
          "+",
          " ",
          "\t",
          "\n",
          "\0",
          ":",
          ";",
          "@",
          "#",
          "=",
          "&",
          "?",
          "$",
          "\"",
          "'",
          "`",
          "[",
          "{",
          "*",
          "~",
          "é",
          "😀",
          "\ud800",
          "İ",
          "long".repeat(100));
  private static final List<String> VALUES =
      List.of(
          "",
          "0",
          "1",
          "-1",
          "2",
          "0.0001",
          "1e9",
          "999999999",
          "99999999999999999999",
          "٣",
          "true",
          "OFF",
          "1b",
          "1.5 GiB",
          "999999999999999999t",
          "UTC",
          "+18:00",
          "+19",
          "Asia/Tokyo",
          "auto",
          "server",
          "never",
          "commit",
          "main",
          "java.lang.String");

  private static LoopbackServer server;
  private static FuzzedJvm child;

  @BeforeContainer
  static void start() throws IOException {
    String empty =
        "{\"namespaces\": [], \"tables\": [], \"identifiers\": [], \"catalogs\": [], \"schemas\":"
            + " [], \"access_token\": \"token\"}";
    server = new LoopbackServer(request -> Reply.json(200, empty));
    child = new FuzzedJvm(UrlFuzzTest.class);
  }

  @AfterContainer
  static void stop() throws IOException {
    System.out.println("URLs: " + child.summary());
    child.close();
    server.close();
    assertThat(child.acceptedShare()).as("the share that connects").isGreaterThan(0.05);
  }

  @Property(seed = "8", tries = 500, shrinking = ShrinkingMode.OFF)
  void aUrlConnectsOrGivesAClearError(@ForAll Random random) throws IOException {
    for (int round = 0; round < ROUNDS; round++) {
      StringBuilder url = new StringBuilder("jdbc:lance:").append(location(random));
      StringBuilder properties = new StringBuilder();
      url.append(pick(random, List.of("?", "?", "?create=true&", "?catalog=c&", oauth2(random))));
      for (int count = random.nextInt(4); count > 0; count--) {
        ConnectionProperty property = pick(random, List.of(ConnectionProperty.values()));
        String name = name(property, random);
        String value = value(property, random);
        if (random.nextBoolean()) {
          url.append(name).append('=').append(value).append('&');
        } else {
          properties.append(SEPARATOR).append(name).append(SEPARATOR).append(value);
        }
      }
      String input = url + properties.toString();
      assertThat(input).doesNotContain("..").doesNotContainIgnoringCase("%2e");
      child.check(input);
      server.takeRequests();
    }
  }

  private static String location(Random random) {
    if (random.nextInt(10) == 0) {
      return "";
    }
    return random.nextBoolean()
        ? path(random)
        : pick(random, List.of("", "", "iceberg:", "polaris:", "UNITY:")) + service(random);
  }

  private static String path(Random random) {
    String folder = child.directory() + "/";
    String uri = child.directory().toUri().toString();
    return pick(random, List.of("./", "~/", folder, uri, "FILE:" + folder)) + noise(random);
  }

  private static String service(Random random) {
    return server.uri() + "/" + noise(random);
  }

  private static String oauth2(Random random) {
    return "?oauth2_client_id=a&oauth2_client_secret=b&oauth2_endpoint=" + service(random) + "&";
  }

  private static String name(ConnectionProperty property, Random random) {
    String name = property.key().replace("*", noise(random));
    return switch (random.nextInt(12)) {
      case 0 -> name.toUpperCase(Locale.ROOT);
      case 1 -> name + "x" + noise(random);
      default -> name;
    };
  }

  private static String value(ConnectionProperty property, Random random) {
    if (FILE_PROPERTIES.contains(property.key())) {
      return path(random);
    }
    if (property == ConnectionProperty.OAUTH2_ENDPOINT) {
      return service(random);
    }
    return random.nextBoolean() ? pick(random, VALUES) : noise(random);
  }

  private static String noise(Random random) {
    StringBuilder noise = new StringBuilder();
    while (random.nextBoolean()) {
      noise.append(pick(random, NOISE));
    }
    return noise.toString();
  }

  public static void main(String[] arguments) throws IOException {
    FuzzedJvm.serve(UrlFuzzTest::connect);
  }

  private static void connect(String input) throws SQLException {
    List<String> parts = Splitter.on(SEPARATOR).splitToList(input);
    Properties properties = new Properties();
    for (int i = 1; i < parts.size(); i += 2) {
      properties.setProperty(parts.get(i), parts.get(i + 1));
    }
    LanceDriver driver = new LanceDriver();
    driver.getPropertyInfo(parts.get(0), properties);
    try (Connection connection = driver.connect(parts.get(0), properties)) {
      assertThat(connection.getMetaData().getURL()).startsWith(LanceDriver.URL_PREFIX);
      Sql.rows(connection.getMetaData().getTables(null, null, null, null));
      Sql.rows(connection, "SHOW ALL");
      Sql.rows(
          connection,
          "SELECT now(), current_schema, i FROM generate_series(1, 3) g(i) ORDER BY -i");
    } catch (SQLTimeoutException e) {
      // The shortest query_timeout is the right reason for one.
      assertThat(e.getMessage()).contains("time-out of 0.001 s");
    }
  }
}
