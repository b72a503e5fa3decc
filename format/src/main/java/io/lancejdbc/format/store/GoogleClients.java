package io.lancejdbc.format.store;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.auth.oauth2.AccessToken;
import com.google.auth.oauth2.GoogleCredentials;
import com.google.auth.oauth2.ServiceAccountCredentials;
import io.lancejdbc.format.store.S3Bucket.Headers;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

/** Reaches Google Cloud Storage as Lance does: by S3's protocol, with Google's access tokens. */
final class GoogleClients {
  private static final String SCOPE = "https://www.googleapis.com/auth/cloud-platform";
  private static final Headers HEADERS =
      new Headers(Map.of(), Map.of(), Map.of("x-goog-if-generation-match", "0"));

  private GoogleClients() {}

  static Bucket connect(String bucket, Settings settings) throws IOException {
    byte[] key = key(settings);
    JsonNode account = parse(key);
    String base = settings.get("base_url");
    URI url =
        Settings.url(
            "base_url",
            base != null ? base : account.path("gcs_base_url").asText("storage.googleapis.com"));
    boolean anonymous =
        settings.isOn("skip_signature") || account.path("disable_oauth").asBoolean();
    GoogleCredentials credentials = anonymous ? null : credentials(settings, key);
    S3Client client =
        S3Clients.builder(
                settings, new Transport(settings), headers -> authorize(headers, credentials, url))
            .endpointOverride(url)
            .forcePathStyle(true)
            .region(Region.of("auto"))
            .credentialsProvider(AnonymousCredentialsProvider.create())
            .build();
    return new S3Bucket(client, bucket, HEADERS);
  }

  /** Returns the JSON of the account that the options name, or nothing. */
  private static byte[] key(Settings settings) throws StoreException {
    String text = settings.get("service_account_key");
    String file =
        settings.get("service_account", "service_account_path", "application_credentials");
    if (text != null) {
      return text.getBytes(StandardCharsets.UTF_8);
    }
    try {
      return file == null ? new byte[0] : Files.readAllBytes(LocalPaths.parse(file));
    } catch (IOException e) {
      throw Settings.invalid("service_account", "names no file that can be read");
    }
  }

  private static JsonNode parse(byte[] key) throws StoreException {
    try {
      return new ObjectMapper().readTree(key);
    } catch (IOException e) {
      throw Settings.invalid("service_account_key", "is not JSON");
    }
  }

  private static GoogleCredentials credentials(Settings settings, byte[] key)
      throws StoreException {
    String token = settings.get("storage_token");
    if (token != null) {
      return GoogleCredentials.create(AccessToken.newBuilder().setTokenValue(token).build());
    }
    try {
      GoogleCredentials found =
          key.length == 0
              ? GoogleCredentials.getApplicationDefault()
              : GoogleCredentials.fromStream(new ByteArrayInputStream(key));
      GoogleCredentials scoped = found.createScoped(SCOPE);
      // A service account signs its own tokens, which saves a request.
      return scoped instanceof ServiceAccountCredentials account
          ? account.createWithUseJwtAccessWithScope(true)
          : scoped;
    } catch (IOException | RuntimeException e) {
      throw StoreException.noCredentials("Google Cloud");
    }
  }

  private static Map<String, List<String>> authorize(
      Map<String, List<String>> headers, @Nullable GoogleCredentials credentials, URI url)
      throws StoreException {
    Map<String, List<String>> authorized = new HashMap<>(headers);
    // Google refuses a request that mixes Amazon's headers with its own.
    authorized.keySet().removeIf(name -> name.toLowerCase(Locale.ROOT).startsWith("x-amz-"));
    if (credentials != null) {
      try {
        authorized.putAll(credentials.getRequestMetadata(url));
      } catch (IOException e) {
        throw StoreException.noCredentials("Google Cloud");
      }
    }
    return authorized;
  }
}
