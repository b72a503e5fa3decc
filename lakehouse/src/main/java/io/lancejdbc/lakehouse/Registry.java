package io.lancejdbc.lakehouse;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.lance.namespace.errors.ErrorCode;

/**
 * A catalog of tables in any format, which knows names and locations and never touches Lance data.
 * Failures are the namespace API's exceptions. A table's id is its namespace and then its name.
 */
public interface Registry extends AutoCloseable {
  List<String> namespaces(List<String> parent);

  Map<String, String> namespaceProperties(List<String> id);

  /** Returns the place where the catalog wants a namespace's tables, if it names one. */
  @Nullable String namespaceLocation(List<String> id);

  void createNamespace(List<String> id, Map<String, String> properties);

  /** Drops a namespace without its contents or its files, and fails if it has contents. */
  void dropNamespace(List<String> id);

  /** Tells for each table and view of a namespace whether it is a Lance table. */
  Map<String, Boolean> tables(List<String> namespace);

  @Nullable Entry table(List<String> id);

  void createTable(List<String> id, String location, Map<String, String> properties);

  /** Removes a name, and leaves the files. */
  void removeTable(List<String> id);

  default void renameTable(List<String> id, List<String> newId) {
    throw Failures.of(
        ErrorCode.UNSUPPORTED,
        "the catalog has no such operation; copy the table with CREATE TABLE AS, and drop it");
  }

  default boolean vendsCredentials() {
    return false;
  }

  /** Returns Lance's storage options for a table; none if the catalog gives no credentials. */
  default Map<String, String> credentials(List<String> id, Entry table) {
    return Map.of();
  }

  /** Ends the calls that are under way. */
  @Override
  void close();
}
