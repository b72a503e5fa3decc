package io.lancejdbc.storage.directory;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Lists;
import io.lancejdbc.engine.column.OutOfLine;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.format.file.ParallelRequests;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.storage.client.RemoteCalls;
import io.lancejdbc.storage.namespace.Changes;
import io.lancejdbc.storage.namespace.DirectoryLayout;
import io.lancejdbc.storage.namespace.StoredTable;
import io.lancejdbc.storage.namespace.TableFolders;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A directory on an object store. */
public final class ObjectStoreDirectory extends DirectoryBackend {
  /** Lance escapes these in a dataset's URL and takes the result for the key. */
  private static final CharMatcher LOST_IN_URL =
      CharMatcher.inRange('!', '~').negate().or(CharMatcher.anyOf("\"#<>?`{}"));

  private static final int FOLDERS_PER_CALL = 64;

  private final RemoteCalls calls;

  /** Registered locations at which a dataset was seen, which saves asking the store again. */
  private final Set<String> written = ConcurrentHashMap.newKeySet();

  private volatile NamespaceManifest manifest = NamespaceManifest.EMPTY;

  public ObjectStoreDirectory(String root, Map<String, String> storageOptions, RemoteCalls calls) {
    super(root, storageOptions, calls.options().manifestEnabled());
    this.calls = calls;
  }

  @Override
  public void probe(List<String> shownRoot, Cancellation cancellation) {
    request("open the catalog", cancellation, store -> store.list("", 1));
  }

  @Override
  Collection<String> folderTables(Cancellation cancellation) {
    List<String> names =
        request("list the tables of main", cancellation, store -> store.list("")).stream()
            .filter(Store.Entry::folder)
            .map(entry -> DirectoryLayout.tableName(entry.name()))
            .filter(Objects::nonNull)
            .toList();
    List<String> tables = new ArrayList<>();
    // Each part has read_timeout to itself, however many tables there are.
    for (List<String> part : Lists.partition(names, FOLDERS_PER_CALL)) {
      tables.addAll(
          request("list the tables of main", cancellation, store -> tablesAmong(store, part)));
    }
    return tables;
  }

  private static List<String> tablesAmong(Store store, List<String> names) throws IOException {
    List<OutOfLine.Computation<Boolean, IOException>> looks = new ArrayList<>();
    names.forEach(name -> looks.add(() -> isTable(store, name)));
    List<Boolean> found = ParallelRequests.all(looks);
    return IntStream.range(0, names.size()).filter(found::get).mapToObj(names::get).toList();
  }

  private static boolean isTable(Store store, String name) throws IOException {
    List<String> entries =
        store.list(name + DirectoryLayout.TABLE_SUFFIX).stream().map(Store.Entry::name).toList();
    return entries.contains(DirectoryLayout.VERSIONS)
        && !entries.contains(DirectoryLayout.DEREGISTERED);
  }

  @Override
  @Nullable StoredTable folderTable(String name, Cancellation cancellation) {
    if (name.isEmpty() || name.contains("/")) {
      return null;
    }
    boolean exists =
        request("find table " + SqlText.name(name), cancellation, store -> isTable(store, name));
    if (exists && LOST_IN_URL.matchesAnyOf(name)) {
      throw SqlState.NOT_SUPPORTED.error(
          "Lance cannot open table "
              + SqlText.name(name)
              + " on an object store; rename its folder to letters, digits and underscores");
    }
    return exists ? new StoredTable(root + "/" + name + DirectoryLayout.TABLE_SUFFIX) : null;
  }

  @Override
  NamespaceManifest readManifest(Cancellation cancellation) {
    NamespaceManifest last = manifest;

    NamespaceManifest latest =
        calls.call("read the manifest", cancellation, () -> refreshManifest(cancellation));
    if (!latest.equals(last)) {
      // Only the folder of a root table can have been emptied and declared again.
      written.removeIf(
          location -> location.endsWith(DirectoryLayout.TABLE_SUFFIX) || !latest.claims(location));
    }
    manifest = latest;
    return latest;
  }

  @Override
  @Nullable StoredTable registeredTable(String location) {
    String uri = root + "/" + location;
    if (!written.contains(location)
        && !calls.call("find a table", new Cancellation(), () -> mayExist(uri))) {
      return null;
    }
    written.add(location);
    return new StoredTable(uri);
  }

  /** A dataset that cannot be listed counts as present, so that only a read of it fails. */
  private boolean mayExist(String uri) {
    try {
      return LOST_IN_URL.matchesAnyOf(uri) || TableFolders.isDataset(files.at(uri));
    } catch (UncheckedIOException e) {
      return true;
    }
  }

  private interface Request<T> {
    T send(Store store) throws IOException;
  }

  private <T> T request(String action, Cancellation cancellation, Request<T> request) {
    return calls.call(
        action,
        cancellation,
        () -> {
          try {
            return request.send(files.cancelledBy(cancellation));
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  @Override
  public Changes changes(ExecutionContext context) {
    return new ObjectStoreChanges(this, context);
  }

  @Override
  public void close() {
    calls.close();
  }
}
