package io.lancejdbc.storage.namespace;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import java.io.File;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One dataset, as the only table of the root. */
public final class DatasetBackend implements Backend {
  private final String table;
  private final String uri;

  public DatasetBackend(String uri) {
    this.table = tableName(uri);
    this.uri = uri;
  }

  /** Returns the last segment of a dataset's location, without {@code .lance}. */
  public static String tableName(String uri) {
    int slash = Math.max(uri.lastIndexOf('/'), uri.lastIndexOf(File.separatorChar));
    String folder = uri.substring(slash + 1);
    return Objects.requireNonNullElse(DirectoryLayout.tableName(folder), folder);
  }

  @Override
  public Collection<String> namespaces(List<String> parent, Cancellation cancellation) {
    return List.of();
  }

  @Override
  public Collection<String> tables(List<String> namespace, Cancellation cancellation) {
    return namespace.isEmpty() ? List.of(table) : List.of();
  }

  @Override
  public @Nullable StoredTable locate(
      List<String> namespace, String name, Cancellation cancellation) {
    return namespace.isEmpty() && name.equals(table) ? new StoredTable(uri) : null;
  }

  @Override
  public boolean isChangeable() {
    return false;
  }

  @Override
  public Changes changes(ExecutionContext context) {
    throw SqlState.NOT_SUPPORTED.error(
        "This connection opens one dataset; connect to a directory to create, drop or rename");
  }

  @Override
  public ObjectIds ids() {
    return ObjectIds.STANDARD;
  }

  @Override
  public void close() {}
}
