package io.lancejdbc.format.store;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.Security;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509ExtendedTrustManager;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/** The certificates by which a store is trusted. */
final class Trust {
  /** Lance trusts the system's authorities, which a JVM that brings its own does not know. */
  private static final List<String> SYSTEM_BUNDLES =
      List.of("/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt");

  private static final List<String> SYSTEM_STORES = List.of("KeychainStore", "Windows-ROOT");

  private Trust() {}

  /** Trusts the authorities of the JVM, of the system, and of a PEM text. */
  static SSLContext inSystemAnd(@Nullable String pem) throws IOException, GeneralSecurityException {
    List<Certificate> authorities = authoritiesOf(null);
    for (String type : SYSTEM_STORES) {
      if (Security.getProviders("KeyStore." + type) != null) {
        KeyStore system = KeyStore.getInstance(type);
        system.load(null, null);
        authorities.addAll(authoritiesOf(system));
      }
    }
    String named = System.getenv("SSL_CERT_FILE");
    for (String bundle : named == null ? SYSTEM_BUNDLES : List.of(named)) {
      if (Files.isRegularFile(Path.of(bundle))) {
        authorities.addAll(parse(Files.readAllBytes(Path.of(bundle))));
      }
    }
    if (pem != null) {
      authorities.addAll(parse(pem.getBytes(StandardCharsets.UTF_8)));
    }
    KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
    store.load(null, null);
    for (int i = 0; i < authorities.size(); i++) {
      store.setCertificateEntry(String.valueOf(i), authorities.get(i));
    }
    return context(managers(store));
  }

  /** Checks nothing, as {@code allow_invalid_certificates} asks. */
  static SSLContext inAll() throws GeneralSecurityException {
    return context(new Unchecked());
  }

  /** Takes null for the JVM's store. */
  private static List<Certificate> authoritiesOf(@Nullable KeyStore store)
      throws GeneralSecurityException {
    List<Certificate> authorities = new ArrayList<>();
    for (TrustManager manager : managers(store)) {
      if (manager instanceof X509TrustManager trusted) {
        authorities.addAll(List.of(trusted.getAcceptedIssuers()));
      }
    }
    return authorities;
  }

  private static Collection<? extends Certificate> parse(byte[] pem)
      throws GeneralSecurityException {
    return CertificateFactory.getInstance("X.509")
        .generateCertificates(new ByteArrayInputStream(pem));
  }

  private static TrustManager[] managers(@Nullable KeyStore store) throws GeneralSecurityException {
    TrustManagerFactory factory =
        TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    factory.init(store);
    return factory.getTrustManagers();
  }

  private static SSLContext context(TrustManager... managers) throws GeneralSecurityException {
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(null, managers, null);
    return context;
  }

  private static final class Unchecked extends X509ExtendedTrustManager {
    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type) {}

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type, Socket socket) {}

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type, SSLEngine engine) {}

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type) {}

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type, Socket socket) {}

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type, SSLEngine engine) {}

    @Override
    public X509Certificate[] getAcceptedIssuers() {
      return new X509Certificate[0];
    }
  }
}
