package io.lancejdbc.storage.config;

import io.lancejdbc.engine.error.SqlState;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The credentials with which the driver asks an authorization server for access tokens. */
public record OAuth2Client(URI endpoint, String id, String secret, @Nullable String scope) {
  /** Reads the {@code oauth2_} properties; null if there are none. */
  static @Nullable OAuth2Client of(Map<String, String> properties) {
    String endpoint = properties.get("oauth2_endpoint");
    String id = properties.get("oauth2_client_id");
    String secret = properties.get("oauth2_client_secret");
    String scope = properties.get("oauth2_scope");
    if (endpoint == null && id == null && secret == null && scope == null) {
      return null;
    }
    if (endpoint == null || id == null || secret == null) {
      throw SqlState.INVALID_ARGUMENT.error(
          "OAuth2 needs all of oauth2_endpoint, oauth2_client_id and oauth2_client_secret");
    }
    return new OAuth2Client(parse(endpoint), id, secret, scope);
  }

  private static URI parse(String endpoint) {
    try {
      if (!endpoint.matches("(?i)https?://[^/?#@:][^/?#@]*([/?].*)?")) {
        throw new URISyntaxException(endpoint, "Not http: or https:, or has a user");
      }
      return new URI(endpoint);
    } catch (URISyntaxException e) {
      throw SqlState.INVALID_ARGUMENT.error(
          "Property oauth2_endpoint is not a usable URL: " + e.getReason());
    }
  }

  @Override
  public String toString() {
    return id;
  }
}
