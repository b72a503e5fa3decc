package io.lancejdbc.lakehouse;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.Map;

/** Turns storage settings in Iceberg's spelling, which Polaris shares, into Lance's options. */
final class IcebergCredentials {
  private static final Map<String, String> STORAGE_OPTIONS =
      Map.of(
          "s3.access-key-id", "aws_access_key_id",
          "s3.secret-access-key", "aws_secret_access_key",
          "s3.session-token", "aws_session_token",
          "s3.session-token-expires-at-ms", "expires_at_millis",
          "s3.endpoint", "aws_endpoint",
          "client.region", "aws_region",
          "gcs.oauth2.token", "google_storage_token",
          "gcs.oauth2.token-expires-at", "expires_at_millis",
          "adls.sas-token", "azure_storage_sas_token",
          "adls.sas-token-expires-at-ms", "expires_at_millis");

  private IcebergCredentials() {}

  /**
   * Returns the options for a location.
   *
   * @param scoped settings by prefix, of which the longest that matches overrides the general ones
   */
  static Map<String, String> options(String location, JsonNode general, JsonNode scoped) {
    Map<String, String> closest = Map.of();
    int longest = -1;
    for (JsonNode credential : scoped) {
      String prefix = Answers.text(credential.path("prefix"));
      if ((location + "/").startsWith(prefix) && prefix.length() > longest) {
        longest = prefix.length();
        closest = Answers.properties(credential.path("config"));
      }
    }
    Map<String, String> settings = Answers.properties(general);
    if (closest.containsKey("s3.access-key-id")) {
      // A token and its expiry belong to the key that they came with.
      settings.keySet().removeIf(name -> name.startsWith("s3.session-token"));
    }
    settings.putAll(closest);
    Map<String, String> options = new HashMap<>();
    settings.forEach(
        (name, value) -> {
          // Azure's settings end in the storage account.
          String option = STORAGE_OPTIONS.get(name.replaceFirst("^(adls\\.[^.]+)\\..*", "$1"));
          if (option != null) {
            options.put(option, value);
          }
        });
    return options;
  }
}
