package io.lancejdbc.lakehouse;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.lance.namespace.errors.ErrorCode;

/**
 * A request, and what its refusals mean.
 *
 * @param path escaped, and relative to the service's URL
 * @param missing what a 404 means
 * @param conflict what a 409 means
 */
public record Call(
    String method,
    String path,
    Map<String, String> query,
    Map<String, String> headers,
    @Nullable Map<String, ?> body,
    ErrorCode missing,
    ErrorCode conflict) {

  /** What Iceberg throws for a table whose metadata file is gone or damaged. */
  private static final Set<String> UNREADABLE_METADATA =
      Set.of("NotFoundException", "RuntimeIOException");

  static Call get(String path, ErrorCode missing) {
    return new Call(
        "GET", path, Map.of(), Map.of(), null, missing, ErrorCode.CONCURRENT_MODIFICATION);
  }

  static Call post(String path, Map<String, ?> body, ErrorCode missing, ErrorCode conflict) {
    return new Call("POST", path, Map.of(), Map.of(), body, missing, conflict);
  }

  static Call delete(String path, ErrorCode missing, ErrorCode conflict) {
    return new Call("DELETE", path, Map.of(), Map.of(), null, missing, conflict);
  }

  /** Escapes a name as one segment of a path. */
  static String segment(String name) {
    if (name.isEmpty() || name.equals(".") || name.equals("..")) {
      throw Failures.of(ErrorCode.INVALID_INPUT, "a name cannot be empty, . or ..");
    }
    return URLEncoder.encode(name, StandardCharsets.UTF_8).replace("+", "%20");
  }

  Call with(String parameter, String value) {
    Map<String, String> more = new TreeMap<>(query);
    more.put(parameter, value);
    return new Call(method, path, more, headers, body, missing, conflict);
  }

  Call withHeader(String name, String value) {
    return new Call(method, path, query, Map.of(name, value), body, missing, conflict);
  }

  /** Tells whether a success must describe the new object, as a gateway's page would not. */
  public boolean creates() {
    return body != null && !path.endsWith("/tables/rename");
  }

  /**
   * Returns the meaning of an error in Iceberg's or Unity's form; null if only the status counts. A
   * 404 in neither form did not come from the catalog, so it does not prove that an object is
   * missing.
   */
  public @Nullable ErrorCode meaning(int status, JsonNode answer) {
    String type = answer.path("error").path("type").asText(answer.path("error_code").asText(""));
    if (type.isEmpty() || status == 401 || status == 403) {
      return null;
    }
    if (type.equals("NoSuchNamespaceException") && missing == ErrorCode.TABLE_NOT_FOUND) {
      return ErrorCode.NAMESPACE_NOT_FOUND;
    }
    if (UNREADABLE_METADATA.contains(type) && missing == ErrorCode.TABLE_NOT_FOUND) {
      return ErrorCode.INVALID_TABLE_STATE;
    }
    if (status == 404) {
      return missing;
    }
    boolean notEmpty =
        conflict == ErrorCode.NAMESPACE_NOT_EMPTY
            && (type.equals("NamespaceNotEmptyException") || type.equals("FAILED_PRECONDITION"));
    boolean race = type.equals("ABORTED") || type.equals("CommitFailedException");
    return (status == 409 && !race) || notEmpty || type.endsWith("ALREADY_EXISTS")
        ? conflict
        : null;
  }

  /** Returns the message of an error in either form. */
  public static String reason(JsonNode answer) {
    return answer.path("error").path("message").asText(answer.path("message").asText(""));
  }
}
