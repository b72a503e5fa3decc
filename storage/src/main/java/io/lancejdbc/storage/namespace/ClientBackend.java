package io.lancejdbc.storage.namespace;

import com.google.common.base.CharMatcher;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.format.store.PercentEncoding;
import io.lancejdbc.lakehouse.Ids;
import io.lancejdbc.lakehouse.Page;
import io.lancejdbc.storage.CatalogLink;
import io.lancejdbc.storage.client.LentClients;
import io.lancejdbc.storage.client.NamespaceErrors;
import io.lancejdbc.storage.client.RemoteCalls;
import io.lancejdbc.storage.client.ServerConnection;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.lance.namespace.LanceNamespace;
import org.lance.namespace.errors.ErrorCode;
import org.lance.namespace.model.DescribeTableRequest;
import org.lance.namespace.model.DescribeTableResponse;
import org.lance.namespace.model.ListNamespacesRequest;
import org.lance.namespace.model.ListNamespacesResponse;
import org.lance.namespace.model.ListTablesRequest;
import org.lance.namespace.model.ListTablesResponse;

/** A backend over any {@link LanceNamespace}. Nothing is cached: each call sends a request. */
public sealed class ClientBackend implements Backend permits LakehouseBackend {
  /** The SDK escapes these twice, so it lists a folder with such a name but cannot find it. */
  private static final CharMatcher ESCAPED_TWICE =
      CharMatcher.inRange(' ', '~').negate().or(CharMatcher.anyOf("\"#%*<>?[\\]^`{|}~"));

  /** Characters that the SDK's backends drop from a name, or splice into a path or a filter. */
  private static final Pattern UNSAFE_CHARACTER = Pattern.compile("['/\\\\%?#\\p{Cntrl}]");

  private final LanceNamespace client;
  private final LanceNamespace sdkView;
  private final ObjectIds ids;
  final RemoteCalls calls;
  private final @Nullable ServerConnection server;

  /** Whether the server only stands by, and the rows are reached in their storage. */
  private final boolean direct;

  /** Whether a space in a name reaches the catalog unchanged. */
  final boolean spacesSurvive;

  public ClientBackend(LanceNamespace client, ObjectIds ids, RemoteCalls calls) {
    this(client, ids, calls, null, true, true);
  }

  /** Takes a server if the catalog can also read and write the rows. */
  public ClientBackend(
      LanceNamespace client,
      ObjectIds ids,
      RemoteCalls calls,
      @Nullable ServerConnection server,
      boolean direct,
      boolean spacesSurvive) {
    this.client = client;
    this.sdkView = LentClients.forSdk(client, calls);
    this.ids = ids;
    this.calls = calls;
    this.server = server;
    this.direct = direct;
    this.spacesSurvive = spacesSurvive;
  }

  /** Proves with one small request, or two, that the catalog answers and accepts the caller. */
  @Override
  public void probe(List<String> root, Cancellation cancellation) {
    ids.check(root);
    calls.call(
        "open the catalog",
        cancellation,
        () -> {
          try {
            return client.listNamespaces(new ListNamespacesRequest().id(root).limit(1));
          } catch (RuntimeException e) {
            return switch (NamespaceErrors.codeOf(e)) {
              case UNSUPPORTED, NAMESPACE_NOT_FOUND -> e;
              case PERMISSION_DENIED ->
                  client.listTables(new ListTablesRequest().id(root).limit(1));
              default -> throw e;
            };
          }
        });
  }

  @Override
  public Collection<String> namespaces(List<String> parent, Cancellation cancellation) {
    return list("schemas", parent, cancellation, token -> namespacePage(parent, token));
  }

  @Override
  public Collection<String> tables(List<String> namespace, Cancellation cancellation) {
    Set<String> names =
        list("tables", namespace, cancellation, token -> tablePage(namespace, token, true));
    if (!names.isEmpty()) {
      // When asked only for tables with data, the SDK also omits those whose names it escapes
      // twice.
      Set<String> withData =
          list("tables", namespace, cancellation, token -> tablePage(namespace, token, false));
      Set<String> listed = Set.copyOf(names);
      names.removeIf(
          name ->
              !withData.contains(name)
                  && (!isEscapedTwice(namespace, name) || isEscapedDuplicate(name, listed)));
    }
    return names;
  }

  @Override
  public @Nullable StoredTable locate(
      List<String> namespace, String name, Cancellation cancellation) {
    List<String> id = Ids.child(namespace, name);
    ids.check(id);
    if (!isSafeToSend(namespace, cancellation)
        || (UNSAFE_CHARACTER.matcher(name).find()
            && !tables(namespace, cancellation).contains(name))) {
      return null;
    }
    return calls.call("find table " + SqlText.qualifiedName(id), cancellation, () -> describe(id));
  }

  /** Returns the names that were declared and have no data. */
  Collection<String> declaredTables(List<String> namespace, Cancellation cancellation) {
    Set<String> names =
        new HashSet<>(
            list("tables", namespace, cancellation, token -> tablePage(namespace, token, true)));
    names.removeAll(tables(namespace, cancellation));
    return names;
  }

  @Override
  public Changes changes(ExecutionContext context) {
    return new ClientChanges(client, this, calls, context);
  }

  @Override
  public boolean isServed() {
    return server != null && (!direct || server.replacesStorage);
  }

  @Override
  public @Nullable Backend standby() {
    return server != null && direct
        ? new ClientBackend(client, ids, calls, server, false, spacesSurvive)
        : null;
  }

  @Override
  public LanceNamespace client() {
    return LentClients.view(call -> calls.direct(() -> call.on(client)));
  }

  @Override
  public ObjectIds ids() {
    return ids;
  }

  @Override
  public void close() {
    calls.close();
  }

  /** A level with an unsafe character could be misread, so it is sent only if it is listed. */
  private boolean isSafeToSend(List<String> namespace, Cancellation cancellation) {
    for (int i = namespace.size() - 1; i >= 0; i--) {
      if (UNSAFE_CHARACTER.matcher(namespace.get(i)).find()) {
        return namespaces(namespace.subList(0, i), cancellation).contains(namespace.get(i));
      }
    }
    return true;
  }

  private static boolean isEscapedTwice(List<String> namespace, String name) {
    return Ids.child(namespace, name).stream().anyMatch(ESCAPED_TWICE::matchesAnyOf);
  }

  /** The SDK lists a table with an unusual name a second time, under its folder's escaped name. */
  private static boolean isEscapedDuplicate(String name, Set<String> listed) {
    String decoded = PercentEncoding.decode(name);
    return !decoded.equals(name) && ESCAPED_TWICE.matchesAnyOf(decoded) && listed.contains(decoded);
  }

  private Set<String> list(
      String what,
      List<String> parent,
      Cancellation cancellation,
      Function<@Nullable String, Page<String>> pages) {
    ids.check(parent);
    if (!isSafeToSend(parent, cancellation)) {
      return Set.of();
    }
    String action =
        "list the " + what + " of " + (parent.isEmpty() ? "main" : SqlText.qualifiedName(parent));
    Set<String> names = new HashSet<>();
    for (String entry : calls.list(action, cancellation, pages)) {
      String name = ids.childName(parent, entry);
      if (name != null) {
        names.add(name);
      }
    }
    return names;
  }

  private Page<String> namespacePage(List<String> parent, @Nullable String token) {
    try {
      ListNamespacesResponse response =
          client.listNamespaces(new ListNamespacesRequest().id(parent).pageToken(token));
      return page(response.getNamespaces(), response.getPageToken());
    } catch (RuntimeException e) {
      ErrorCode code = NamespaceErrors.codeOf(e);
      if (token == null && (code == ErrorCode.UNSUPPORTED || isMissing(parent, code))) {
        return new Page<>(List.of(), null);
      }
      throw e;
    }
  }

  private Page<String> tablePage(List<String> namespace, @Nullable String token, boolean declared) {
    try {
      ListTablesResponse response =
          client.listTables(
              new ListTablesRequest().id(namespace).pageToken(token).includeDeclared(declared));
      return page(response.getTables(), response.getPageToken());
    } catch (RuntimeException e) {
      if (token == null && isMissing(namespace, NamespaceErrors.codeOf(e))) {
        return new Page<>(List.of(), null);
      }
      throw e;
    }
  }

  private static boolean isMissing(List<String> namespace, ErrorCode code) {
    return code == ErrorCode.NAMESPACE_NOT_FOUND && !namespace.isEmpty();
  }

  private static Page<String> page(@Nullable Set<String> entries, @Nullable String nextToken) {
    if (entries == null || entries.stream().anyMatch(Objects::isNull)) {
      throw new IllegalStateException("the answer holds no list of names");
    }
    return new Page<>(entries, nextToken);
  }

  private @Nullable StoredTable describe(List<String> id) {
    DescribeTableResponse response;
    try {
      response =
          client.describeTable(new DescribeTableRequest().id(id).vendCredentials(!isServed()));
    } catch (RuntimeException e) {
      ErrorCode code = NamespaceErrors.codeOf(e);
      // A catalog that has no child namespaces calls an id with several levels unsupported.
      if (code == ErrorCode.TABLE_NOT_FOUND
          || code == ErrorCode.NAMESPACE_NOT_FOUND
          || (code == ErrorCode.UNSUPPORTED && id.size() > 1)) {
        return null;
      }
      throw e;
    }
    String location =
        response.getLocation() != null ? response.getLocation() : response.getTableUri();
    return stored(id, location, response.getStorageOptions(), response.getManagedVersioning());
  }

  /** Returns a table whose rows the server reads and writes. */
  StoredTable served(List<String> id, @Nullable String location) {
    return new StoredTable(
        Objects.requireNonNullElse(location, "lance://" + ids.join(id)),
        Map.of(),
        serverLink(id),
        null);
  }

  private @Nullable CatalogLink serverLink(List<String> id) {
    return server == null ? null : new CatalogLink(sdkView, id, false, server);
  }

  /** Reads what the catalog says about a table. */
  StoredTable stored(
      List<String> id,
      @Nullable String location,
      @Nullable Map<String, String> options,
      @Nullable Boolean managed) {
    return isServed()
        ? served(id, location)
        : StoredTable.vended(location, options)
            .linked(
                new CatalogLink(sdkView, id, Boolean.TRUE.equals(managed), null), serverLink(id));
  }
}
