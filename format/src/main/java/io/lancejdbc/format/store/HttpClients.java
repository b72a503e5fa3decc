package io.lancejdbc.format.store;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.io.IOException;
import java.net.http.HttpClient;
import java.security.GeneralSecurityException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The pools of connections, which do not depend on credentials. The JDK closes one when nothing
 * refers to it.
 */
final class HttpClients {
  private record Key(
      Duration connectTimeout, Proxies proxies, boolean trustsAll, @Nullable String authority) {}

  private static final Cache<Key, HttpClient> CLIENTS =
      CacheBuilder.newBuilder().weakValues().build();

  private HttpClients() {}

  static synchronized HttpClient shared(Settings settings, Proxies proxies) throws StoreException {
    Key key =
        new Key(
            settings.duration("connect_timeout", Duration.ofSeconds(5)),
            proxies,
            settings.isOn("allow_invalid_certificates"),
            settings.get("proxy_ca_certificate"));
    HttpClient client = CLIENTS.getIfPresent(key);
    if (client == null) {
      client = open(key);
      CLIENTS.put(key, client);
    }
    return client;
  }

  private static HttpClient open(Key key) throws StoreException {
    try {
      return HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .connectTimeout(key.connectTimeout())
          .proxy(key.proxies().selector())
          .sslContext(key.trustsAll() ? Trust.inAll() : Trust.inSystemAnd(key.authority()))
          .build();
    } catch (IOException | GeneralSecurityException e) {
      throw new StoreException(
          StoreException.Fault.MISCONFIGURED,
          "the certificates of proxy_ca_certificate or SSL_CERT_FILE cannot be read");
    }
  }
}
