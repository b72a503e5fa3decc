package io.lancejdbc.storage.rest;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.format.store.LocalPaths;
import io.lancejdbc.storage.config.CatalogOptions;
import io.lancejdbc.storage.config.OAuth2Client;
import io.lancejdbc.storage.config.Secrets;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.Map;
import javax.net.ssl.SSLContext;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.ssl.SSLContexts;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;
import org.lance.namespace.client.apache.ApiClient;

/**
 * The connections, login and retries for one service. Its HTTP client neither repeats a request nor
 * follows a redirect by itself.
 */
final class HttpConnections {
  /** Requests that their callers have given up hold a connection until they time out. */
  private static final int MAX_CONNECTIONS = 256;

  private static final Http1Config SHORT_HEADERS =
      Http1Config.custom().setMaxLineLength(64 << 10).setMaxHeaderCount(200).build();

  final ApiClient api;
  final Backoff backoff;
  final Secrets secrets;
  private final CloseableHttpClient http;

  HttpConnections(String uri, CatalogOptions options) {
    Map<String, String> headers = options.headers();
    OAuth2Client login = options.oauth2();
    secrets = options.secrets();
    backoff = new Backoff(options);
    http = open(options);
    AccessTokens tokens = login == null ? null : new AccessTokens(login, http, backoff, secrets);
    api = new JsonApiClient(http, tokens).setBasePath(uri).setUserAgent("lance-jdbc");
    headers.forEach(api::addDefaultHeader);
  }

  void close() {
    backoff.close();
    http.close(CloseMode.IMMEDIATE);
  }

  private static CloseableHttpClient open(CatalogOptions options) {
    // The caller's deadline comes first and gives the error. These time-outs only free the thread.
    Timeout read = afterDeadline(options.readTimeout());
    PoolingHttpClientConnectionManagerBuilder pool =
        PoolingHttpClientConnectionManagerBuilder.create()
            .useSystemProperties()
            .setConnectionFactory(QuietConnection.factory(SHORT_HEADERS))
            .setDefaultConnectionConfig(
                ConnectionConfig.custom()
                    .setConnectTimeout(Timeout.ofMilliseconds(options.connectTimeout().toMillis()))
                    .setSocketTimeout(read)
                    .setValidateAfterInactivity(TimeValue.ZERO_MILLISECONDS)
                    .build())
            .setMaxConnPerRoute(MAX_CONNECTIONS)
            .setMaxConnTotal(MAX_CONNECTIONS);
    String trustStore = options.properties().get("trust_store");
    if (trustStore != null) {
      pool.setTlsSocketStrategy(
          new DefaultClientTlsStrategy(
              trusting(trustStore, options.properties().get("trust_store_password"))));
    }
    return HttpClients.custom()
        .useSystemProperties()
        .setConnectionManager(pool.build())
        .setDefaultRequestConfig(
            RequestConfig.custom()
                .setResponseTimeout(read)
                .setProtocolUpgradeEnabled(false)
                .build())
        .addExecInterceptorFirst("whole answers", new WholeAnswers(read))
        .disableAutomaticRetries()
        .disableRedirectHandling()
        .disableCookieManagement()
        .build();
  }

  private static Timeout afterDeadline(Duration deadline) {
    return deadline.isZero() ? Timeout.DISABLED : Timeout.of(deadline.plusSeconds(1));
  }

  private static SSLContext trusting(String file, @Nullable String password) {
    try {
      KeyStore certificates = load(LocalPaths.parse(file), password);
      if (certificates.size() == 0) {
        throw new IOException("it shows no certificate; check trust_store_password");
      }
      return SSLContexts.custom().loadTrustMaterial(certificates, null).build();
    } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
      throw SqlState.CANNOT_CONNECT.error(
          "Cannot read trust_store as a PEM, PKCS12 or JKS file: " + e);
    }
  }

  private static KeyStore load(Path file, @Nullable String password)
      throws IOException, GeneralSecurityException {
    if (!Files.readString(file, StandardCharsets.ISO_8859_1).contains("-----BEGIN CERTIFICATE")) {
      return KeyStore.getInstance(file.toFile(), password == null ? null : password.toCharArray());
    }
    KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
    store.load(null, null);
    try (InputStream pem = Files.newInputStream(file)) {
      for (Certificate certificate :
          CertificateFactory.getInstance("X.509").generateCertificates(pem)) {
        store.setCertificateEntry(String.valueOf(store.size()), certificate);
      }
    }
    return store;
  }
}
