package io.lancejdbc.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.store.Store.Entry;
import io.lancejdbc.format.store.StoreException;
import io.lancejdbc.format.store.Stores;
import io.lancejdbc.format.store.UnknownOutcomeException;
import io.lancejdbc.storage.CatalogLink;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.TableStores;
import io.lancejdbc.storage.client.LentClients;
import io.lancejdbc.storage.sdk.runtime.LanceFailures;
import io.lancejdbc.testing.LoopbackServer;
import io.lancejdbc.testing.LoopbackServer.Reply;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lance.namespace.LanceNamespace;
import org.lance.namespace.model.DescribeTableResponse;

/** A server on loopback plays an object store's faults, and shows what it is sent. */
final class StoreFaultTest {
  private static final String URI = "s3://lake/t.lance";
  private static final Reply OBJECT = new Reply(200, Map.of("ETag", "1"), new byte[] {7});

  private final Map<String, String> options = new HashMap<>();
  private LoopbackServer server;

  @BeforeEach
  void start() throws IOException {
    server = new LoopbackServer(request -> OBJECT);
    options.put("AWS_ENDPOINT_URL", server.uri());
    options.put("region", "eu-west-1");
    options.put("access_key_id", "own-key");
    options.put("aws_secret_access_key", "own-secret");
    options.put("aws_allow_http", "yes");
    options.put("client_max_retries", "0");
  }

  @AfterEach
  void stop() {
    server.close();
  }

  private Store store() {
    return Stores.open(URI, Map.copyOf(options));
  }

  private static Reply error(int status, String code) {
    return Reply.of(status, "text/xml", "<Error><Code>" + code + "</Code>own-secret</Error>");
  }

  private void assertState(SqlState state, ThrowingCallable call) {
    QueryException error =
        LanceFailures.translate(new TableLocation("", "t", URI, Map.of()), catchThrowable(call));
    assertThat(error.state()).as(error.getMessage()).isEqualTo(state);
    assertThat(error).hasMessageNotContaining("own-");
  }

  private List<String> sent(String header) {
    return server.takeRequests().stream().map(sent -> sent.headers().getFirst(header)).toList();
  }

  @Test
  void eachRefusalHasItsState() {
    Map.of(
            error(403, "InvalidAccessKeyId"), SqlState.NOT_AUTHENTICATED,
            error(400, "ExpiredToken"), SqlState.NOT_AUTHENTICATED,
            error(403, "AccessDenied"), SqlState.NOT_PERMITTED,
            error(404, "NoSuchKey"), SqlState.DAMAGED_DATA,
            error(404, "NoSuchBucket"), SqlState.IO_ERROR,
            error(301, "PermanentRedirect"), SqlState.IO_ERROR,
            error(503, "SlowDown"), SqlState.CONNECTION_LOST)
        .forEach(
            (reply, state) -> {
              server.answerWith(request -> reply);
              assertState(state, () -> store().read("a"));
            });
    assertState(SqlState.NOT_SUPPORTED, () -> store().at("hdfs://host/t").read("a"));
    server.close();
    assertState(SqlState.CONNECTION_LOST, () -> store().read("a"));
  }

  @Test
  void aBadOptionIsNamedAndNothingIsSent() {
    for (String name : List.of("timeout", "client_max_retries", "aws_allow_http", "aws_endpoint")) {
      Map<String, String> spoiled = new HashMap<>(options);
      spoiled.put(name, "no such thing");
      assertThatThrownBy(() -> Stores.open(URI, spoiled).read("a"))
          .hasMessageContaining(name.replace("aws_", ""));
    }
    assertThat(server.takeRequests()).isEmpty();
  }

  @Test
  void garbageIsNoListingNoRangeAndNoReceipt() {
    for (String body : List.of("<html><body>Log in</body></html>", "", "{}")) {
      server.answerWith(request -> Reply.of(200, "text/html", body));
      assertState(SqlState.IO_ERROR, () -> store().list(""));
      assertState(SqlState.IO_ERROR, () -> store().open("a", 9).read(1, new byte[1], 0, 1));
      assertState(SqlState.IO_ERROR, () -> store().put("a", new byte[1], true));
    }
  }

  @Test
  void aListingIsFollowedToItsEndButNotInACircle() throws IOException {
    String page =
        "<ListBucketResult><CommonPrefixes><Prefix>t.lance/%s/</Prefix></CommonPrefixes>"
            + "<NextContinuationToken>%s</NextContinuationToken></ListBucketResult>";
    server.answerWith(
        request ->
            request.query().containsKey("continuation-token")
                ? Reply.of(200, "text/xml", page.formatted("b", ""))
                : Reply.of(200, "text/xml", page.formatted("a", "more")));
    assertThat(store().list("")).extracting(Entry::name).containsExactly("a", "b");

    server.answerWith(request -> Reply.of(200, "text/xml", page.formatted("a", "more")));
    assertState(SqlState.IO_ERROR, () -> store().list(""));
  }

  @Test
  void aPassingFaultIsRetried() throws IOException {
    AtomicInteger count = new AtomicInteger();
    server.answerWith(request -> count.incrementAndGet() == 1 ? error(500, "Internal") : OBJECT);
    options.put("client_max_retries", "1");

    assertThat(store().read("a")).containsExactly(7);
  }

  @Test
  void silenceEndsWithTheTimeOutOrTheStatement() {
    Cancellation statement = new Cancellation();
    server.answerWith(
        request -> {
          statement.cancel("Cancelled");
          Thread.sleep(Long.MAX_VALUE);
          return OBJECT;
        });
    options.put("timeout", "1h 30m");
    assertState(SqlState.CANCELLED, () -> store().cancelledBy(statement).folder("f").read("a"));
    options.put("timeout", "50ms");
    assertState(SqlState.CONNECTION_LOST, () -> store().read("a"));
  }

  @Test
  void aConditionalPutIsUnknownUnlessTheStoreRefusedEveryAttempt() throws IOException {
    ThrowingCallable put = () -> store().putIfAbsent("a", new byte[1], true);
    server.answerWith(request -> error(412, "PreconditionFailed"));
    assertThat(store().putIfAbsent("a", new byte[1], true)).isFalse();
    server.answerWith(request -> error(403, "AccessDenied"));
    assertThatThrownBy(put).isInstanceOf(StoreException.class);
    server.answerWith(request -> Reply.of(400, "text/html", "<html>"));
    assertThatThrownBy(put).isInstanceOf(UnknownOutcomeException.class);

    AtomicInteger count = new AtomicInteger();
    server.answerWith(request -> error(count.incrementAndGet() == 1 ? 502 : 403, "Any"));
    options.put("client_max_retries", "1");
    assertThatThrownBy(put).isInstanceOf(UnknownOutcomeException.class);
  }

  @Test
  void requestsAreSignedUnlessAnonymous(@TempDir Path local) throws IOException {
    Stores.open(local.toString(), options).at(URI).read("a");
    assertThat(sent("Authorization")).singleElement().asString().contains("own-key/", "eu-west-1");

    options.put("skip_signature", "true");
    store().read("a");
    assertThat(sent("Authorization")).containsOnlyNulls();
  }

  @Test
  void anotherServiceIsSentOnlyWhatWasMeantForIt() throws IOException {
    options.putAll(Map.of("headers.x-tenant", "own-tenant", "allow_http", "true"));
    options.putAll(Map.of("google_base_url", server.uri(), "google_storage_token", "google"));

    store().at("s3://other/t").read("a");
    assertThat(sent("x-tenant")).containsExactly("own-tenant");
    store().at("gs://other/t").read("a");
    assertThat(server.takeRequests().get(0).headers().values().toString())
        .contains("Bearer google")
        .doesNotContain("own-");
  }

  @Test
  void anotherAzureAccountIsSentNoSignature(@TempDir Path local) throws IOException {
    Map<String, String> azure =
        Map.of(
            "account_name",
            "own",
            "sas_token",
            "sig=own-signature",
            // Stands in for the managed identity, which would be tried next.
            "use_emulator",
            "true",
            "azurite_blob_storage_url",
            server.uri());
    server.answerWith(request -> Reply.of(202, "text/xml", ""));
    for (String home : List.of("az://lake/t.lance", local.toString())) {
      for (String account : List.of("own", "other")) {
        Stores.open(home, azure)
            .at("abfss://lake@" + account + ".dfs.core.windows.net")
            .delete("a");
        assertThat(server.takeRequests().get(0).query().containsKey("sig"))
            .as(account + " from " + home)
            .isEqualTo(account.equals("own"));
      }
    }
  }

  @Test
  void aProxyCarriesRequestsUnlessTheHostIsExcluded() throws IOException {
    try (LoopbackServer proxy = new LoopbackServer(request -> OBJECT)) {
      options.put("proxy_url", proxy.uri().replace("://", "://me:pw@"));
      options.put("proxy_excludes", "example.com, 10.0.0.0/8");
      store().read("a");
      assertThat(proxy.takeRequests().get(0).headers().getFirst("Proxy-Authorization"))
          .isEqualTo("Basic bWU6cHc=");

      options.put("proxy_excludes", "example.com, 127.0.0.0/8");
      store().read("a");
      assertThat(sent("Proxy-Authorization")).hasSize(1).containsOnlyNulls();
    }
  }

  @Test
  void vendedCredentialsAreRenewedOnceWhenTheyExpire() throws IOException {
    AtomicInteger asked = new AtomicInteger();
    LanceNamespace catalog =
        LentClients.view(
            call ->
                new DescribeTableResponse()
                    .putStorageOptionsItem("aws_access_key_id", "lent-" + asked.incrementAndGet())
                    .putStorageOptionsItem("expires_at_millis", "9999999999999"));
    options.put("expires_at_millis", "1");
    TableLocation table =
        new TableLocation(
            "", "t", URI, options, new CatalogLink(catalog, List.of("t"), false, null));

    TableStores.of(table).read("a");
    TableStores.of(table).read("a");

    assertThat(sent("Authorization")).hasSize(2).allMatch(login -> login.contains("lent-1/"));
  }
}
