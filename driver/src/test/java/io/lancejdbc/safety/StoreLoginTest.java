package io.lancejdbc.safety;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.lancejdbc.format.store.Stores;
import io.lancejdbc.testing.ChildJvm;
import io.lancejdbc.testing.LoopbackCertificate;
import io.lancejdbc.testing.LoopbackServer;
import io.lancejdbc.testing.LoopbackServer.Reply;
import io.lancejdbc.testing.LoopbackServer.Request;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A JVM finds a store and its credentials through the environment alone, and logs no secret. Each
 * login service is played on loopback, and so is the proxy for every other host.
 */
@Tag("services")
final class StoreLoginTest {
  private static final String SECRET = "hunter2";

  private static LoopbackCertificate certificate;
  private static LoopbackServer store;
  private static LoopbackServer logins;
  private static LoopbackServer outside;

  @TempDir Path folder;

  @BeforeAll
  static void start(@TempDir Path keys) throws Exception {
    certificate = LoopbackCertificate.create(keys);
    store = new LoopbackServer(StoreLoginTest::answer, certificate.server());
    logins = new LoopbackServer(StoreLoginTest::answer);
    outside = new LoopbackServer(request -> Reply.json(502, ""));
  }

  @AfterAll
  static void stop() {
    store.close();
    logins.close();
    outside.close();
  }

  private static Reply answer(Request request) {
    String answer =
        switch (request.path()) {
          case "/container" ->
              """
              {"AccessKeyId": "container", "SecretAccessKey": "%1$s", "Token": "%1$s",
               "Expiration": "2999-01-01T00:00:00Z"}\
              """;
          case "/" ->
              """
              <AssumeRoleWithWebIdentityResponse><AssumeRoleWithWebIdentityResult><Credentials>
              <AccessKeyId>role</AccessKeyId><SecretAccessKey>%1$s</SecretAccessKey>
              <SessionToken>%1$s</SessionToken><Expiration>2999-01-01T00:00:00Z</Expiration>
              </Credentials></AssumeRoleWithWebIdentityResult></AssumeRoleWithWebIdentityResponse>\
              """;
          case "/federation/credentials" ->
              """
              {"roleCredentials": {"accessKeyId": "sso", "secretAccessKey": "%1$s",
               "sessionToken": "%1$s", "expiration": 9999999999999}}\
              """;
          case "/identity", "/tenant/oauth2/v2.0/token" ->
              """
              {"access_token": "%1$s", "expires_on": "9999999999", "expires_in": 3600}\
              """;
          default -> "content";
        };
    return new Reply(200, Map.of("ETag", "1"), answer.formatted(SECRET).getBytes(UTF_8));
  }

  public static void main(String[] arguments) throws IOException {
    System.out.println(new String(Stores.open(arguments[0], Map.of()).read("file"), UTF_8));
  }

  /** Reads a file in a new JVM, and returns how that authorized the request. */
  private String login(String scheme, Map<String, String> environment) throws Exception {
    int proxy = URI.create(outside.uri()).getPort();
    ProcessBuilder child =
        ChildJvm.of(
            StoreLoginTest.class,
            folder,
            "-Dslf4j.provider=" + PrintedLogs.class.getName(),
            "-Dhttp.nonProxyHosts=127.0.0.1",
            "-Dhttp.proxyHost=127.0.0.1",
            "-Dhttp.proxyPort=" + proxy,
            "-Dhttps.proxyHost=127.0.0.1",
            "-Dhttps.proxyPort=" + proxy);
    child.command().add(scheme + "://lake/t");
    child.environment().clear();
    child.environment().putAll(environment);
    child
        .environment()
        .putAll(
            Map.of(
                "SSL_CERT_FILE",
                certificate.pem().toString(),
                "AWS_EC2_METADATA_DISABLED",
                "true",
                "AWS_REGION",
                "us-east-1",
                "AWS_ENDPOINT_URL",
                logins.uri(),
                "AWS_ENDPOINT_URL_S3",
                store.uri(),
                "GOOGLE_BASE_URL",
                store.uri(),
                "NO_GCE_CHECK",
                "true",
                "AZURE_STORAGE_ACCOUNT_NAME",
                "account",
                "AZURE_STORAGE_ENDPOINT",
                store.uri() + "/account"));

    assertThat(ChildJvm.output(child)).contains("content").doesNotContain(SECRET);
    assertThat(outside.takeRequests()).isEmpty();
    return store.takeRequests().stream()
        .filter(request -> request.path().endsWith("/lake/t/file"))
        .map(request -> request.headers().getFirst("Authorization"))
        .findFirst()
        .orElseThrow();
  }

  private String write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text).toString();
  }

  @Test
  void amazonsKeysComeFromVariablesOrAProfile() throws Exception {
    write("home/.aws/credentials", "[p]\naws_access_key_id=file\naws_secret_access_key=" + SECRET);
    Map<String, String> keys =
        Map.of(
            "AWS_ACCESS_KEY_ID",
            "own",
            "AWS_SECRET_ACCESS_KEY",
            SECRET,
            "AWS_SESSION_TOKEN",
            SECRET);

    assertThat(login("s3", keys)).contains("Credential=own/", "x-amz-security-token");
    assertThat(login("s3", Map.of("AWS_PROFILE", "p"))).contains("Credential=file/");
  }

  @Test
  void amazonsKeysComeFromAContainerOrAWebIdentity() throws Exception {
    Map<String, String> container =
        Map.of("AWS_CONTAINER_CREDENTIALS_FULL_URI", logins.uri() + "/container");
    Map<String, String> role =
        Map.of("AWS_ROLE_ARN", "arn:role", "AWS_WEB_IDENTITY_TOKEN_FILE", write("token", SECRET));

    assertThat(login("s3", container)).contains("Credential=container/");
    assertThat(login("s3", role)).contains("Credential=role/");
  }

  @Test
  void amazonsKeysComeFromSingleSignOn() throws Exception {
    write(
        "home/.aws/config",
        """
        [default]
        sso_session = s
        sso_account_id = 1
        sso_role_name = r
        [sso-session s]
        sso_region = us-east-1
        sso_start_url = %s
        """
            .formatted(logins.uri()));
    byte[] session = MessageDigest.getInstance("SHA-1").digest("s".getBytes(UTF_8));
    write(
        "home/.aws/sso/cache/" + HexFormat.of().formatHex(session) + ".json",
        "{\"accessToken\": \"" + SECRET + "\", \"expiresAt\": \"2999-01-01T00:00:00Z\"}");

    assertThat(login("s3", Map.of())).contains("Credential=sso/");
  }

  @Test
  void googlesServiceAccountSignsItsOwnToken() throws Exception {
    byte[] key = KeyPairGenerator.getInstance("RSA").generateKeyPair().getPrivate().getEncoded();
    String pem = "-----BEGIN PRIVATE KEY-----\n%s\n-----END PRIVATE KEY-----\n";
    Map<String, String> account =
        Map.of(
            "type", "service_account",
            "client_id", "1",
            "client_email", "app@example.com",
            "private_key_id", "1",
            "private_key", pem.formatted(Base64.getMimeEncoder().encodeToString(key)),
            "token_uri", logins.uri() + "/identity");
    String file = write("account.json", new ObjectMapper().writeValueAsString(account));

    assertThat(login("gs", Map.of("GOOGLE_APPLICATION_CREDENTIALS", file))).startsWith("Bearer ey");
  }

  @Test
  void azuresTokenComesFromAnApplicationOrAManagedIdentity() throws Exception {
    Map<String, String> application =
        Map.of(
            "AZURE_AUTHORITY_HOST",
            store.uri(),
            "AZURE_TENANT_ID",
            "tenant",
            "AZURE_CLIENT_ID",
            "app",
            "AZURE_CLIENT_SECRET",
            SECRET);
    Map<String, String> managed =
        Map.of("IDENTITY_ENDPOINT", logins.uri() + "/identity", "IDENTITY_HEADER", SECRET);

    assertThat(login("az", application)).isEqualTo("Bearer " + SECRET);
    assertThat(login("az", managed)).isEqualTo("Bearer " + SECRET);
  }
}
