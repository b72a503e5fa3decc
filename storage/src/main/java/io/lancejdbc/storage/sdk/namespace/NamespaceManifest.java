package io.lancejdbc.storage.sdk.namespace;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.text.ValueText;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.format.UnsupportedFormatException;
import io.lancejdbc.format.file.ReadContext;
import io.lancejdbc.format.scan.FragmentReader;
import io.lancejdbc.format.scan.ScanColumn;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.table.FeatureFlags;
import io.lancejdbc.format.table.Fragment;
import io.lancejdbc.format.table.ManifestFiles;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.lakehouse.Ids;
import io.lancejdbc.storage.namespace.ObjectIds;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An in-memory copy of one version of a directory's {@code __manifest} table. It is read as the
 * plain table that the namespace specification defines, because the SDK's {@code
 * DirectoryNamespace} writes when it connects, splices names into filters, and scans the table for
 * every request.
 */
final class NamespaceManifest {

  static final NamespaceManifest EMPTY = new NamespaceManifest(null);

  static final String ID = "object_id";
  static final String LOCATION = "location";
  private static final String TYPE = "object_type";
  private static final List<String> COLUMNS = List.of(ID, TYPE, LOCATION);

  private static final String READER_FLAGS = "lance.namespace.manifest.reader_feature_flags";

  private final @Nullable TableManifest source;
  private final Map<List<String>, Set<String>> namespaces = new HashMap<>();
  private final Map<List<String>, Map<String, String>> tables = new HashMap<>();
  private final Set<String> locations = new HashSet<>();

  private NamespaceManifest(@Nullable TableManifest source) {
    this.source = source;
  }

  /** Returns the latest version in a folder: this one, if it still is the latest. */
  NamespaceManifest refreshed(Store folder, Cancellation cancellation) throws IOException {
    TableManifest latest;
    try {
      latest = ManifestFiles.latest(folder, source);
    } catch (NoSuchFileException e) {
      return EMPTY;
    }
    if (latest.equals(source)) {
      return this;
    }
    checkReadable(latest);
    NamespaceManifest manifest = new NamespaceManifest(latest);
    manifest.load(latest, cancellation);
    return manifest;
  }

  long version() {
    return source == null ? 0 : source.version();
  }

  Set<String> namespaces(List<String> parent) {
    return namespaces.getOrDefault(parent, Set.of());
  }

  /** Returns the location of each table, by name. */
  Map<String, String> tables(List<String> namespace) {
    return tables.getOrDefault(namespace, Map.of());
  }

  /** Tells whether a folder holds a registered table, which then has only its registered name. */
  boolean claims(String folder) {
    return locations.contains(folder);
  }

  /** A directory's flags are apart from those of its table, and this driver knows none of them. */
  private static void checkReadable(TableManifest table) throws IOException {
    table.checkReadable();
    String flags = table.tableMetadata().getOrDefault(READER_FLAGS, "0");
    try {
      FeatureFlags.check("directory reader", Long.parseUnsignedLong(flags), 0);
    } catch (NumberFormatException e) {
      throw new UnsupportedFormatException(
          "the directory reader feature flags " + ValueText.excerpt(flags));
    }
  }

  private void load(TableManifest table, Cancellation cancellation) throws IOException {
    List<ScanColumn> columns = new ArrayList<>();
    for (String name : COLUMNS) {
      columns.add(textColumn(table, name));
    }
    ReadContext context = new ReadContext(Runtime.getRuntime().maxMemory() / 2, cancellation);
    FragmentReader reader = new FragmentReader(table, columns, context, UncheckedIOException::new);
    if (table.store().isRemote()) {
      reader.prepare(table.fragments());
    }
    for (Fragment fragment : table.fragments()) {
      try (Operator rows = reader.read(fragment)) {
        for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
          for (int row = 0; row < batch.size(); row++) {
            add(text(batch, 0, row), text(batch, 1, row), text(batch, 2, row));
          }
        }
      }
    }
  }

  private static ScanColumn textColumn(TableManifest table, String name)
      throws UnsupportedFormatException {
    return table.schema().columns().stream()
        .filter(column -> column.field().getName().equals(name))
        .map(ScanColumn.Stored::of)
        .filter(column -> column.type().kind() == TypeKind.VARCHAR)
        .findFirst()
        .orElseThrow(
            () -> new UnsupportedFormatException("a directory without the text column " + name));
  }

  private static String text(Batch batch, int column, int row) {
    return Objects.toString(batch.column(column).get(row), "");
  }

  private void add(String id, String type, String location) {
    List<String> levels = ObjectIds.STANDARD.split(id);
    List<String> parent = Ids.parent(levels);
    String name = Ids.name(levels);
    if (name.isEmpty()) {
      return;
    }
    if (type.equals("namespace")) {
      namespaces.computeIfAbsent(parent, unused -> new HashSet<>()).add(name);
    } else if (type.equals("table") && !location.isEmpty()) {
      tables.computeIfAbsent(parent, unused -> new HashMap<>()).put(name, location);
      locations.add(location);
    }
  }
}
