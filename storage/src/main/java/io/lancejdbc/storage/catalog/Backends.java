package io.lancejdbc.storage.catalog;

import com.google.common.base.Strings;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.format.store.LocalPaths;
import io.lancejdbc.format.store.LocalStore;
import io.lancejdbc.format.store.StagedFile;
import io.lancejdbc.format.store.Stores;
import io.lancejdbc.storage.client.RemoteCalls;
import io.lancejdbc.storage.client.ServerConnection;
import io.lancejdbc.storage.config.Address;
import io.lancejdbc.storage.config.CatalogOptions;
import io.lancejdbc.storage.directory.LocalDirectory;
import io.lancejdbc.storage.directory.ObjectStoreDirectory;
import io.lancejdbc.storage.namespace.Backend;
import io.lancejdbc.storage.namespace.ClientBackend;
import io.lancejdbc.storage.namespace.DatasetBackend;
import io.lancejdbc.storage.namespace.DirectoryLayout;
import io.lancejdbc.storage.namespace.LakehouseBackend;
import io.lancejdbc.storage.namespace.ObjectIds;
import io.lancejdbc.storage.namespace.TableFolders;
import io.lancejdbc.storage.rest.HttpNamespace;
import io.lancejdbc.storage.sdk.namespace.NativeRestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.lance.namespace.LanceNamespace;

/** Chooses and opens the backend that a catalog's options name. */
final class Backends {
  private static final Pattern TEMPORARY = Pattern.compile("(?is)(?:mem:(.*))?");

  private Backends() {}

  /**
   * Opens a backend and proves that it can be reached.
   *
   * @param root the namespace that will be shown as the root, the only one the user need see
   */
  static Backend open(CatalogOptions options, List<String> root) {
    String impl = options.impl();
    if (impl == null
        && options.dataAccess().equals("server")
        && !options.location().matches("(?is)(\\w+:)?(https?|thrift)://.*")) {
      throw SqlState.NOT_SUPPORTED.error(
          "data_access=server needs the URL of a Lance REST service");
    }
    if (impl != null) {
      return remote(
          options,
          calls -> client(CustomNamespaces.connect(impl, options, calls), options, root, calls));
    }
    Matcher lakehouse = Lakehouses.URL.matcher(options.location());
    if (lakehouse.matches()) {
      return remote(
          options,
          calls -> {
            Backend backend =
                new LakehouseBackend(Lakehouses.connect(lakehouse, options, calls), calls);
            backend.probe(root, new Cancellation());
            return backend;
          });
    }
    Matcher temporary = TEMPORARY.matcher(options.location());
    if (temporary.matches()) {
      return temporary(Strings.nullToEmpty(temporary.group(1)), options);
    }
    Address address = Address.parse(options.location(), SqlState.CANNOT_CONNECT);
    if (address instanceof Address.Service service) {
      return remote(options, calls -> service(service.uri(), options, root, calls));
    }
    if (address instanceof Address.ObjectStore store) {
      return remote(options, calls -> objectStore(store.uri(), options, calls));
    }
    return local(((Address.Local) address).path(), options);
  }

  private static Backend remote(CatalogOptions options, Function<RemoteCalls, Backend> connect) {
    RemoteCalls calls = new RemoteCalls(options);
    try {
      Backend backend = connect.apply(calls);
      calls.markConnected();
      return backend;
    } catch (RuntimeException e) {
      calls.close();
      throw e;
    }
  }

  private static Backend service(
      String uri, CatalogOptions options, List<String> root, RemoteCalls calls) {
    HttpNamespace client = new HttpNamespace(uri, options);
    calls.abortWith(client::close);
    return client(client, options, root, calls);
  }

  private static Backend client(
      LanceNamespace client, CatalogOptions options, List<String> root, RemoteCalls calls) {
    String access = options.dataAccess();
    boolean standsBy = access.equals("auto") && client instanceof HttpNamespace;
    ClientBackend backend =
        new ClientBackend(
            client,
            new ObjectIds(options.delimiter()),
            calls,
            standsBy || access.equals("server") ? new ServerConnection(client, calls) : null,
            !access.equals("server"),
            !NativeRestServer.isNativeClient(client));
    backend.probe(root, new Cancellation());
    return backend;
  }

  private static Backend objectStore(String uri, CatalogOptions options, RemoteCalls calls) {
    Map<String, String> storage = options.storageOptions();

    // Looking for a dataset also proves the bucket and the credentials.
    if (calls.call(
        "open the catalog",
        new Cancellation(),
        () -> TableFolders.isDataset(Stores.open(uri, storage)))) {
      return new DatasetBackend(uri);
    }
    if (uri.endsWith(DirectoryLayout.TABLE_SUFFIX)) {
      throw SqlState.CANNOT_CONNECT.error("There is no Lance dataset at " + options);
    }
    return new ObjectStoreDirectory(uri, storage, calls);
  }

  private static Backend temporary(String name, CatalogOptions options) {
    if (name.matches("(?s).*[;&=].*")) {
      throw SqlState.CANNOT_CONNECT
          .error("The name after mem: cannot hold ; & or =")
          .withRemedy("properties come after ?, joined by &");
    }
    Path parent = options.tempDirectory();
    try {
      TemporaryRoots.Lease root = TemporaryRoots.open(name, parent);
      return new LocalDirectory(root.folder(), root.release(), options.manifestEnabled());
    } catch (IOException e) {
      throw SqlState.CANNOT_CONNECT.error(
          "Cannot make a temporary catalog in " + parent + "; check temp_directory", e);
    }
  }

  private static Backend local(Path path, CatalogOptions options) {
    String text = LocalPaths.text(path);
    if (Files.notExists(path)) {
      create(path, options);
    }
    if (!Files.isDirectory(path)) {
      throw SqlState.CANNOT_CONNECT.error(text + " is not a directory that can be entered");
    }
    if (!Files.isReadable(path) || !DirectoryLayout.canEnter(path)) {
      throw SqlState.CANNOT_CONNECT.error("Directory " + text + " may not be read by this user");
    }
    return DirectoryLayout.isDataset(path)
        ? new DatasetBackend(text)
        : new LocalDirectory(path, null, options.manifestEnabled());
  }

  private static void create(Path path, CatalogOptions options) {
    String text = LocalPaths.text(path);
    if (text.endsWith(DirectoryLayout.TABLE_SUFFIX)) {
      throw SqlState.CANNOT_CONNECT.error("There is no Lance dataset at " + text);
    }
    if (text.matches("(?s).*[;&][\\w.]+=.*")) {
      // What follows may be a secret, and must name neither a folder nor a message.
      throw SqlState.CANNOT_CONNECT.error(
          "The URL's directory does not exist; properties come after ?, joined by &");
    }
    if (!options.create()) {
      throw SqlState.CANNOT_CONNECT.error(
          "Directory " + text + " does not exist; check the path, or add create=true to make it");
    }
    try {
      StagedFile.createFolder(new LocalStore(path), "");
    } catch (IOException e) {
      throw SqlState.CANNOT_CONNECT.error("Cannot create directory " + text + ": " + e, e);
    }
  }
}
