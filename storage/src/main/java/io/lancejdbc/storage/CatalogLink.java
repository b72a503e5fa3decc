package io.lancejdbc.storage;

import io.lancejdbc.storage.client.ServerConnection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lance.namespace.LanceNamespace;

/**
 * The catalog that Lance itself must be able to ask about a table: for fresh credentials when the
 * vended ones expire and, if it keeps the table's versions, at each read and commit.
 *
 * @param server null unless the catalog also reads and writes the rows
 */
public record CatalogLink(
    LanceNamespace client,
    List<String> id,
    boolean keepsVersions,
    @Nullable ServerConnection server) {
  /** Returns the id alone, since a client may show its secrets. */
  @Override
  public String toString() {
    return id.toString();
  }
}
