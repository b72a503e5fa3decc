package io.lancejdbc.storage.sdk.namespace;

import com.google.common.base.Throwables;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.format.manifest.ManifestStamp;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.config.LocalPaths;
import io.lancejdbc.storage.namespace.DirectoryLayout;
import io.lancejdbc.storage.sdk.runtime.LanceFailures;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The manifest of a local directory, which is read again only if it has a new version. */
final class LocalManifest {
  private final Path dataset;
  private final String uri;
  private volatile @Nullable Seen seen;

  private record Seen(NamespaceManifest manifest, ManifestStamp stamp) {}

  LocalManifest(Path root) {
    this.dataset = root.resolve(DirectoryLayout.MANIFEST);
    this.uri = LocalPaths.text(dataset);
  }

  NamespaceManifest latest() {
    // Only the second test tells a missing folder from a forbidden one, but it is slow for a
    // missing one.
    if (!Files.exists(dataset) || Files.notExists(dataset.resolve(DirectoryLayout.VERSIONS))) {
      return NamespaceManifest.EMPTY;
    }
    ManifestStamp stamp = ManifestStamp.ofLatest(uri);
    Seen last = seen;
    if (last != null && last.stamp().equals(stamp)) {
      return last.manifest();
    }
    NamespaceManifest manifest = read();
    seen = stamp != null && stamp.standsFor(manifest.version()) ? new Seen(manifest, stamp) : null;
    return manifest;
  }

  private NamespaceManifest read() {
    try {
      return NamespaceManifest.EMPTY.refreshed(uri, Map.of());
    } catch (QueryException e) {
      throw e;
    } catch (Exception e) {
      // The SDK throws IOException without declaring it.
      TableLocation table = new TableLocation("", DirectoryLayout.MANIFEST, uri, Map.of());
      throw LanceFailures.translate(table, Throwables.getRootCause(e))
          .state()
          .error(
              "Cannot read " + uri + "; manifest_enabled=false opens the root's tables without it",
              e);
    }
  }
}
