package io.lancejdbc.storage.directory;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.text.ValueText;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.format.UnsupportedFormatException;
import io.lancejdbc.format.commit.VersionLog;
import io.lancejdbc.format.file.ReadContext;
import io.lancejdbc.format.scan.FragmentReader;
import io.lancejdbc.format.scan.ScanColumn;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.table.FeatureFlags;
import io.lancejdbc.format.table.Fragment;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.lakehouse.Ids;
import io.lancejdbc.storage.namespace.DirectoryLayout;
import io.lancejdbc.storage.namespace.ObjectIds;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The names in one version of a directory's {@code __manifest}, which is read as the plain table
 * that the namespace specification defines.
 */
final class NamespaceManifest {

  static final NamespaceManifest EMPTY = new NamespaceManifest(null);

  static final String ID = "object_id";
  static final String TYPE = "object_type";
  static final String LOCATION = "location";
  static final String NAMESPACE = "namespace";
  static final String TABLE = "table";

  /** Null if the directory has no manifest. */
  final @Nullable TableManifest source;

  private final Map<List<String>, Set<String>> namespaces = new HashMap<>();
  private final Map<List<String>, Map<String, String>> tables = new HashMap<>();
  private final Multiset<String> locations = HashMultiset.create();

  private NamespaceManifest(@Nullable TableManifest source) {
    this.source = source;
  }

  /** Returns the latest version in a folder: this one, if it still is the latest. */
  NamespaceManifest refreshed(Store folder, Cancellation cancellation) throws IOException {
    return readLatest(
        folder,
        source,
        latest -> latest == null ? EMPTY : latest.equals(source) ? this : of(latest, cancellation));
  }

  interface Reader<T> {
    /** Takes null if the directory has no manifest. */
    T read(@Nullable TableManifest latest) throws IOException;
  }

  /** Reads the latest version, and starts again if a clean-up removes that meanwhile. */
  static <T> T readLatest(Store folder, @Nullable TableManifest known, Reader<T> reader)
      throws IOException {
    VersionLog log = VersionLog.of(folder);
    TableManifest latest = log.latest(known);
    while (true) {
      try {
        return reader.read(latest);
      } catch (IOException | UncheckedIOException e) {
        TableManifest failed = latest;
        latest = log.latest(failed);
        if (Objects.equals(latest, failed)) {
          throw e;
        }
      }
    }
  }

  static NamespaceManifest of(TableManifest table, Cancellation cancellation) throws IOException {
    table.checkReadable();
    checkFlags(table, "reader");
    NamespaceManifest manifest = new NamespaceManifest(table);
    List<ScanColumn> columns =
        List.of(textColumn(table, ID), textColumn(table, TYPE), textColumn(table, LOCATION));
    forEachRow(table, columns, cancellation, manifest::add);
    return manifest;
  }

  boolean exists() {
    return source != null;
  }

  Set<String> namespaces(List<String> parent) {
    return namespaces.getOrDefault(parent, Set.of());
  }

  boolean isNamespace(List<String> id) {
    return id.isEmpty() || namespaces(Ids.parent(id)).contains(Ids.name(id));
  }

  /** Returns the location of each table, by name. */
  Map<String, String> tables(List<String> namespace) {
    return tables.getOrDefault(namespace, Map.of());
  }

  /** Returns the location that a name has, whether or not a table lies there. */
  @Nullable String location(List<String> id) {
    return tables(Ids.parent(id)).get(Ids.name(id));
  }

  /** Tells whether a folder holds a registered table, which then has only its registered name. */
  boolean claims(String folder) {
    return locations.contains(folder);
  }

  /** Tells whether a folder is the directory's own, and goes with its one name. */
  boolean owns(String folder) {
    return DirectoryLayout.isOwnFolder(folder)
        && !folder.equals(DirectoryLayout.MANIFEST)
        && locations.count(folder) <= 1;
  }

  /**
   * A directory's flags are apart from those of its table, and this driver knows none of them.
   *
   * @param role "reader" or "writer"
   */
  static void checkFlags(TableManifest table, String role) throws UnsupportedFormatException {
    String key = "lance.namespace.manifest." + role + "_feature_flags";
    String flags = table.tableMetadata().getOrDefault(key, "0");
    try {
      FeatureFlags.check("directory " + role, Long.parseUnsignedLong(flags), 0);
    } catch (NumberFormatException e) {
      throw new UnsupportedFormatException(
          "the directory " + role + " feature flags " + ValueText.excerpt(flags));
    }
  }

  static void forEachRow(
      TableManifest table,
      List<ScanColumn> columns,
      Cancellation cancellation,
      Consumer<List<@Nullable Object>> action)
      throws IOException {
    ReadContext context = new ReadContext(Runtime.getRuntime().maxMemory() / 2, cancellation);
    FragmentReader reader = new FragmentReader(table, columns, context, UncheckedIOException::new);
    if (table.store().isRemote()) {
      reader.prepare(table.fragments());
    }
    for (Fragment fragment : table.fragments()) {
      try (Operator rows = reader.read(fragment)) {
        for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
          for (int row = 0; row < batch.size(); row++) {
            action.accept(batch.row(row));
          }
        }
      }
    }
  }

  static ScanColumn textColumn(TableManifest table, String name) throws UnsupportedFormatException {
    return table.schema().columns().stream()
        .filter(column -> column.field().getName().equals(name))
        .map(ScanColumn.Stored::of)
        .filter(column -> column.type().kind() == TypeKind.VARCHAR)
        .findFirst()
        .orElseThrow(
            () -> new UnsupportedFormatException("a directory without the text column " + name));
  }

  private void add(List<@Nullable Object> row) {
    List<String> levels = ObjectIds.STANDARD.split(Objects.toString(row.get(0), ""));
    List<String> parent = Ids.parent(levels);
    String name = Ids.name(levels);
    String location = Objects.toString(row.get(2), "");
    if (name.isEmpty()) {
      return;
    }
    if (NAMESPACE.equals(row.get(1))) {
      namespaces.computeIfAbsent(parent, unused -> new HashSet<>()).add(name);
    } else if (TABLE.equals(row.get(1)) && !location.isEmpty()) {
      tables.computeIfAbsent(parent, unused -> new HashMap<>()).put(name, location);
      locations.add(location);
    }
  }
}
