package io.lancejdbc.catalog.namespace;

import io.lancejdbc.catalog.config.LocalPaths;
import io.lancejdbc.catalog.runtime.ManifestStamp;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The manifest of a local directory, which is read again only if it has a new version. */
final class LocalManifest {
  private final Path dataset;
  private final String uri;
  private volatile @Nullable Seen seen;

  private record Seen(Manifest manifest, ManifestStamp stamp) {}

  LocalManifest(Path root) {
    this.dataset = root.resolve(Manifest.FOLDER);
    this.uri = LocalPaths.text(dataset);
  }

  Manifest latest() {
    // Only the second test tells a missing folder from a forbidden one, but it throws inside.
    if (!Files.exists(dataset) || Files.notExists(dataset.resolve(LocalStore.VERSIONS))) {
      return Manifest.EMPTY;
    }
    ManifestStamp stamp = ManifestStamp.ofLatest(uri);
    Seen last = seen;
    if (last != null && last.stamp().equals(stamp)) {
      return last.manifest();
    }
    Manifest manifest = read();
    seen = stamp != null && stamp.standsFor(manifest.version()) ? new Seen(manifest, stamp) : null;
    return manifest;
  }

  private Manifest read() {
    try {
      return Manifest.EMPTY.refreshed(uri, Map.of());
    } catch (QueryException e) {
      throw e;
    } catch (Exception e) {
      // The SDK throws IOException without declaring it.
      throw SqlState.DAMAGED_DATA.error(
          "Cannot read " + uri + "; manifest_enabled=false opens the root's tables without it", e);
    }
  }
}
