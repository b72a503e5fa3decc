package io.lancejdbc.lakehouse;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.lakehouse.CatalogModel.Key;
import io.lancejdbc.testing.Listings;
import io.lancejdbc.testing.LoopbackServer;
import io.lancejdbc.testing.LoopbackServer.Reply;
import io.lancejdbc.testing.LoopbackServer.Request;
import io.lancejdbc.testing.S3Server;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Adds faults, for a catalog whose server the test controls. */
abstract class ModelSuite<M extends CatalogModel> extends LakehouseSuite {
  final M model;
  final LoopbackServer server;
  private final String kind;

  ModelSuite(String kind, M model) throws IOException {
    this.kind = kind;
    this.model = model;
    this.server = new LoopbackServer(model);
  }

  @Override
  String url() {
    return "jdbc:lance:" + kind + ":" + server.uri() + "?catalog=lake&";
  }

  @Override
  boolean renames() {
    return false;
  }

  @Override
  boolean namesLocations() {
    return false;
  }

  @AfterEach
  void stop() {
    server.close();
  }

  @Test
  void anUnknownCatalogCannotBeOpened() {
    Sql.assertFails("08001", () -> DriverManager.getConnection(url().replace("=lake", "=pond")));
  }

  @Test
  void garbageIsNeverAnEmptyAnswer() throws SQLException {
    run("CREATE TABLE t AS SELECT 1 AS i");
    for (Reply garbage :
        List.of(
            Reply.of(200, "text/html", "<html>"),
            Reply.json(200, "{\"x\":1}"),
            Reply.json(200, "[]"),
            Reply.json(200, ""),
            Reply.of(404, "text/html", "<html>"),
            Reply.json(500, "{\"code\":4}"),
            new Reply(302, Map.of("Location", server.uri() + "/elsewhere"), new byte[0]))) {
      server.answerWith(request -> garbage);
      fails("58030", "SHOW TABLES");
      fails("58030", "DROP TABLE IF EXISTS t");
    }
    assertThat(server.takeRequests()).extracting(Request::path).doesNotContain("/elsewhere");
    server.answerWith(
        request ->
            Reply.json(
                200,
                "{\"next_page_token\":\"a\",\"schemas\":[],\"next-page-token\":\"a\",\"namespaces\":[]}"));
    fails("58030", "SHOW SCHEMAS").hasMessageContaining("page tokens");
    server.answerWith(model);
    assertThat(column("SELECT i FROM t")).containsExactly("1");
  }

  @Test
  void aListingWithoutEndIsTooLong() {
    String name = "x".repeat(1 << 20);
    AtomicInteger pages = new AtomicInteger();
    String page =
        """
        {"next_page_token": "%1$s", "schemas": [{"name": "%1$s%2$s"}],
         "next-page-token": "%1$s", "namespaces": [["%1$s%2$s"]]}
        """;
    server.answerWith(
        request -> Reply.json(200, page.formatted(String.valueOf(pages.incrementAndGet()), name)));
    fails("54001", "SHOW SCHEMAS");
    server.answerWith(model);
  }

  @Test
  void aTableWhoseDescriptionIsTooLongHidesNoOther() throws Exception {
    run("CREATE TABLE t (i INT)");
    addForeignTable("big");
    Reply tooLong = Reply.json(200, "[" + "0,".repeat(1 << 20) + "0]");
    server.answerWith(
        request -> request.path().matches(".*[/.]big") ? tooLong : model.answer(request));
    assertThat(column("SHOW TABLES")).containsExactly("t");
    fails("54001", "SELECT * FROM big");
  }

  @Test
  void readsOutlastThrottlingAndARestartButNotSilence() throws SQLException {
    run("CREATE TABLE t AS SELECT 1 AS i");
    AtomicInteger count = new AtomicInteger();
    server.answerWith(
        request ->
            switch (count.incrementAndGet()) {
              case 1 -> Reply.json(429, "");
              case 2 -> throw new IOException("The connection breaks");
              default -> model.answer(request);
            });
    assertThat(column("SELECT i FROM t")).containsExactly("1");
    server.answerWith(request -> new Reply(429, Map.of("Retry-After", "3600"), new byte[0]));
    fails("53000", "SELECT i FROM t");
    server.answerWith(model);
    try (Connection impatient = connect("read_timeout=2&schema=" + schema)) {
      server.fallSilent();
      Sql.assertFails("08006", () -> Sql.execute(impatient, "SELECT i FROM t"));
      server.answerWith(model);
      assertThat(Sql.value(impatient, "SELECT i FROM t")).isEqualTo("1");
    }
  }

  @Test
  void aChangeWithoutAnAnswerIsNotRepeatedAndKeepsItsFiles() throws SQLException {
    server.takeRequests();
    server.answerWith(
        request -> {
          Reply reply = model.answer(request);
          return request.method().equals("POST") ? Reply.json(504, "") : reply;
        });
    fails("40003", "CREATE TABLE t AS SELECT 1 AS i");
    assertThat(server.takeRequests()).extracting(Request::method).containsOnlyOnce("POST");
    assertThat(column("SELECT i FROM t")).containsExactly("1");
  }

  @Test
  @Tag("services")
  void aVendedKeyReplacesAWrongOne() throws Exception {
    model.key = new Key(S3Server.KEY_ID, S3Server.SECRET, System.currentTimeMillis() + 3_600_000);
    assertVendedKeyIsUsed(url());
  }

  @Test
  @Tag("services")
  void aTransactionOutlivesItsKeys() throws Exception {
    S3Server s3 = S3Server.shared();
    Runnable rotate =
        () ->
            model.key = new Key(UUID.randomUUID().toString(), "secret", System.currentTimeMillis());
    rotate.run();
    try (LoopbackServer gate =
            new LoopbackServer(
                request ->
                    request.headers().getFirst("Authorization").contains("=" + model.key.id() + "/")
                        ? s3.forward(request)
                        : Reply.of(
                            403, "application/xml", "<Error><Code>ExpiredToken</Code></Error>"));
        Connection remote =
            DriverManager.getConnection(
                url()
                    + "schema=%s&root=%s&storage.aws_endpoint=%s"
                        .formatted(schema, S3Server.newFolder(), gate.uri()),
                s3.properties())) {
      Sql.execute(remote, "CREATE TABLE t AS SELECT 1 AS i");
      remote.setAutoCommit(false);
      for (String sql : List.of("INSERT INTO t VALUES (2)", "UPDATE t SET i = i * 10")) {
        Sql.execute(remote, sql);
        rotate.run();
      }
      remote.commit();
      assertThat(Sql.value(remote, "SELECT sum(i) FROM t")).isEqualTo("30");
    }
  }

  @Test
  void aTokenFromOauth2IsSentAndNeverShown() throws SQLException {
    server.answerWith(
        request ->
            request.path().equals("/token")
                ? Reply.json(200, "{\"access_token\":\"sesame\"}")
                : "Bearer sesame".equals(request.headers().getFirst("Authorization"))
                    ? model.answer(request)
                    : Reply.json(401, ""));
    Sql.assertFails("28000", () -> connect(""));
    try (Connection known =
        connect(
            "oauth2_client_id=a&oauth2_client_secret=b&oauth2_endpoint="
                + server.uri()
                + "/token")) {
      assertThat(Listings.schemas(known)).contains(schema);
      server.answerWith(request -> Reply.json(403, "{\"message\":\"not with sesame\"}"));
      Sql.assertFails("42501", () -> Sql.execute(known, "SHOW SCHEMAS"))
          .hasMessageContaining("not with ***");
    }
  }
}
