package io.lancejdbc.namespace;

import static io.lancejdbc.testing.Sql.assertFails;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Throwables;
import io.lancejdbc.testing.LoopbackCertificate;
import io.lancejdbc.testing.LoopbackServer;
import io.lancejdbc.testing.LoopbackServer.Reply;
import io.lancejdbc.testing.LoopbackServer.Request;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How the driver and a REST service prove who they are. */
final class RestLoginTest {
  private final ScriptedService service = new ScriptedService();
  private final AtomicInteger issued = new AtomicInteger();
  private volatile int lifeSeconds = 3600;
  private LoopbackServer catalog;
  private LoopbackServer authority;

  @BeforeEach
  void start() throws IOException {
    service.tables.put("$", List.of("t"));
    catalog = new LoopbackServer(service);
    authority =
        new LoopbackServer(
            request ->
                Reply.json(
                    200,
                    "{\"access_token\": \"granted-%s\", \"expires_in\": %s}"
                        .formatted(issued.incrementAndGet(), lifeSeconds)));
  }

  @AfterEach
  void stop() {
    catalog.close();
    authority.close();
  }

  private Connection connect(String properties) throws SQLException {
    return DriverManager.getConnection("jdbc:lance:" + catalog.uri() + "?" + properties);
  }

  private Connection login() throws SQLException {
    return connect(
        "oauth2_endpoint="
            + authority.uri()
            + "/token&oauth2_client_id=app:1&oauth2_client_secret=hunter2&oauth2_scope=read"
            + " all&api_key=opensesame");
  }

  private static String authorization(Request request) {
    return request.headers().getFirst("Authorization");
  }

  @Test
  void oneTokenServesUntilItExpiresAndEachServerSeesOnlyItsOwnCredentials() throws SQLException {
    try (Connection connection = login()) {
      assertThat(Sql.column(connection, "SHOW TABLES")).containsExactly("t");
      assertThat(connection.getMetaData().getURL() + Sql.rows(connection, "SHOW ALL"))
          .doesNotContain("hunter2", "opensesame");
    }
    assertThat(catalog.takeRequests())
        .extracting(request -> authorization(request) + " " + request.headers().get("x-api-key"))
        .containsOnly("Bearer granted-1 [opensesame]");
    assertThat(authority.takeRequests())
        .singleElement()
        .satisfies(
            request -> {
              assertThat(authorization(request))
                  .isEqualTo(
                      "Basic "
                          + Base64.getEncoder().encodeToString("app%3A1:hunter2".getBytes(UTF_8)));
              assertThat(request.body())
                  .asString(UTF_8)
                  .isEqualTo("grant_type=client_credentials&scope=read+all");
              assertThat(request.headers().get("x-api-key")).isNull();
            });
  }

  @Test
  void anExpiredTokenIsNotSent() throws SQLException {
    lifeSeconds = 0;
    try (Connection connection = login()) {
      Sql.rows(connection, "SHOW TABLES");
    }
    assertThat(catalog.takeRequests())
        .extracting(RestLoginTest::authorization)
        .hasSizeGreaterThan(1)
        .doesNotHaveDuplicates();
  }

  @Test
  void aRevokedTokenIsReplacedOnceAndNeverShown() throws SQLException {
    try (Connection connection = login()) {
      catalog.answerWith(
          request ->
              authorization(request).endsWith("-1")
                  ? Reply.json(401, "")
                  : service.answer(request));
      assertThat(Sql.column(connection, "SHOW TABLES")).containsExactly("t");
      catalog.answerWith(
          request -> Reply.json(401, "{\"error\": \"bad " + authorization(request) + "\"}"));
      assertFails("28000", () -> Sql.rows(connection, "SHOW TABLES"))
          .hasMessageContaining("bad Bearer ***");
      assertThat(issued).hasValue(3);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {200, 302, 400, 401, 404})
  void withoutATokenNothingIsSent(int status) {
    authority.answerWith(
        request ->
            Reply.json(status, "{\"error\": \"hunter2 in " + authorization(request) + "\"}"));
    assertFails("28000", this::login)
        .hasMessageContaining("oauth2_endpoint")
        .satisfies(
            failure ->
                assertThat(Throwables.getStackTraceAsString(failure))
                    .doesNotContain("hunter2", authorization(authority.takeRequests().get(0))));
    assertThat(catalog.takeRequests()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {301, 302, 307, 308})
  void credentialsFollowNoRedirect(int status) {
    catalog.answerWith(
        request -> new Reply(status, Map.of("Location", authority.uri()), new byte[0]));
    assertFails("08001", () -> connect("auth_token=hunter2")).hasMessageContaining("redirects");
    assertThat(authority.takeRequests()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "oauth2_client_id=a",
        "oauth2_client_id=a&oauth2_client_secret=b&oauth2_endpoint=file:/x",
        "api_key=a&headers.X-Api-Key=b",
        "api_key=a%0Ab",
        "max_retries=-1"
      })
  void badSettingsAreRefusedBeforeAnyRequest(String properties) {
    assertFails("22023", () -> connect(properties));
    assertThat(catalog.takeRequests()).isEmpty();
  }

  @Test
  void aPrivateCertificateNeedsATrustStoreAndTheRightName(@TempDir Path folder) throws Exception {
    char[] password = "changeit".toCharArray();
    LoopbackCertificate own = LoopbackCertificate.create(folder);
    KeyStore trusted = KeyStore.getInstance("PKCS12");
    trusted.load(null, null);
    trusted.setCertificateEntry("ca", own.certificate());
    Path store = folder.resolve("ca.p12");
    try (OutputStream out = Files.newOutputStream(store)) {
      trusted.store(out, password);
    }
    catalog.close();
    catalog = new LoopbackServer(service, own.server());

    assertFails("08001", () -> connect("")).hasMessageContaining("trust_store");
    assertFails("08001", () -> connect("trust_store=" + folder.resolve("none")))
        .hasMessageContaining("trust_store");
    assertFails("08001", () -> connect("trust_store=" + store + "&trust_store_password=hunter2"))
        .hasMessageNotContaining("hunter2");
    String otherName = catalog.uri().replace("127.0.0.1", "localhost");
    assertFails(
        "08001",
        () -> DriverManager.getConnection("jdbc:lance:" + otherName + "?trust_store=" + own.pem()));
    assertThat(catalog.takeRequests()).isEmpty();
    for (String trust : List.of(own.pem().toString(), store + "&trust_store_password=changeit")) {
      try (Connection connection = connect("trust_store=" + trust)) {
        assertThat(Sql.column(connection, "SHOW TABLES")).containsExactly("t");
      }
    }
  }
}
