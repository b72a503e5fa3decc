package io.lancejdbc.format.store;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.net.InetAddresses;
import com.google.common.primitives.Ints;
import java.io.IOException;
import java.math.BigInteger;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The proxies that the options or the usual variables name. Where there is none, the JVM decides.
 *
 * @param excluded domains, addresses and networks that are reached directly
 */
record Proxies(@Nullable URI forHttp, @Nullable URI forHttps, List<String> excluded) {
  static Proxies of(Settings settings) throws StoreException {
    String excluded = Strings.nullToEmpty(settings.get("proxy_excludes", "no_proxy"));
    return new Proxies(
        url(settings.get("proxy_url", "http_proxy", "all_proxy")),
        url(settings.get("proxy_url", "https_proxy", "all_proxy")),
        Splitter.on(',')
            .trimResults()
            .omitEmptyStrings()
            .splitToList(excluded.toLowerCase(Locale.ROOT)));
  }

  private static @Nullable URI url(@Nullable String text) throws StoreException {
    return text == null || text.startsWith("socks")
        ? null
        : Settings.url("proxy_url", text.contains("://") ? text : "http://" + text);
  }

  ProxySelector selector() {
    return new ProxySelector() {
      @Override
      public List<Proxy> select(URI target) {
        URI proxy = proxyFor(target);
        if (proxy != null) {
          int port = proxy.getPort() < 0 ? 80 : proxy.getPort();
          return List.of(new Proxy(Proxy.Type.HTTP, new InetSocketAddress(proxy.getHost(), port)));
        }
        ProxySelector jvm = ProxySelector.getDefault();
        return jvm == null || isExcluded(target) ? List.of(Proxy.NO_PROXY) : jvm.select(target);
      }

      @Override
      public void connectFailed(URI target, SocketAddress proxy, IOException failure) {
        // There is no other proxy to try.
      }
    };
  }

  /** Adds the user and password of the proxy's URL, which the JDK shows to the proxy alone. */
  void logIn(URI target, HttpRequest.Builder request) {
    URI proxy = proxyFor(target);
    if (proxy != null && proxy.getUserInfo() != null) {
      byte[] login = proxy.getUserInfo().getBytes(StandardCharsets.UTF_8);
      request.setHeader(
          "Proxy-Authorization", "Basic " + Base64.getEncoder().encodeToString(login));
    }
  }

  private @Nullable URI proxyFor(URI target) {
    if (isExcluded(target)) {
      return null;
    }
    return "https".equalsIgnoreCase(target.getScheme()) ? forHttps : forHttp;
  }

  private boolean isExcluded(URI target) {
    String host = target.getHost().toLowerCase(Locale.ROOT).replaceAll("[\\[\\]]", "");
    return excluded.stream().anyMatch(rule -> rule.equals("*") || covers(rule, host));
  }

  private static boolean covers(String rule, String host) {
    int slash = rule.indexOf('/');
    if (slash < 0) {
      return ("." + host).endsWith(rule.startsWith(".") ? rule : "." + rule);
    }
    String network = rule.substring(0, slash);
    Integer bits = Ints.tryParse(rule.substring(slash + 1));
    if (bits == null
        || !InetAddresses.isInetAddress(network)
        || !InetAddresses.isInetAddress(host)) {
      return false;
    }
    byte[] first = InetAddresses.forString(network).getAddress();
    byte[] address = InetAddresses.forString(host).getAddress();
    return first.length == address.length
        && new BigInteger(1, first).xor(new BigInteger(1, address)).bitLength()
            <= first.length * Byte.SIZE - bits;
  }
}
