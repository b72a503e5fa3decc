package io.lancejdbc.storage.sdk.version;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.protobuf.InvalidProtocolBufferException;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.UnsupportedFormatException;
import io.lancejdbc.format.file.FileInput;
import io.lancejdbc.format.file.FileLocation;
import io.lancejdbc.format.file.ReadContext;
import io.lancejdbc.format.proto.Manifests.IndexEntry;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.format.table.Uuids;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.index.IndexSettings;
import io.lancejdbc.storage.sdk.runtime.LanceFailures;
import java.io.IOException;
import java.nio.file.NoSuchFileException;

/** Reads the settings that only an index's own files hold. They are empty if those do not tell. */
public record IndexFiles(TableLocation location, TableManifest manifest, String index) {
  private static final long MAX_METADATA_BYTES = 64L << 20;

  /** Returns the tokenizer of a text index, with its own list of stop words. */
  public JsonNode textSettings(Cancellation cancellation) {
    return settings("metadata.lance", "params", cancellation);
  }

  /** Returns the {@code type} and the {@code distance_type} of a vector index. */
  JsonNode vectorSettings() {
    return settings("index.idx", "lance:index", new Cancellation());
  }

  private JsonNode settings(String file, String key, Cancellation cancellation) {
    ReadContext context = new ReadContext(MAX_METADATA_BYTES, cancellation);
    try (FileInput input = new FileInput(locate(file, cancellation), context)) {
      return IndexSettings.parse(
          input.describe().getSchema().getMetadataList().stream()
              .filter(pair -> pair.getKey().equals(key))
              .map(pair -> pair.getValue().toStringUtf8())
              .findFirst()
              .orElse(null));
    } catch (NoSuchFileException | UnsupportedFormatException e) {
      // Early writers had other files, and an index that awaits its rows has none.
      return IndexSettings.empty();
    } catch (InvalidProtocolBufferException e) {
      throw LanceFailures.damaged(location, "the settings of an index cannot be parsed");
    } catch (IOException e) {
      throw LanceFailures.translate(location, e);
    }
  }

  private FileLocation locate(String file, Cancellation cancellation)
      throws MalformedFileException {
    IndexEntry entry =
        manifest.indexes().stream()
            .filter(each -> each.getName().equals(index))
            .findFirst()
            .orElseThrow();
    Store indexes = manifest.folder(entry.hasBaseId() ? entry.getBaseId() : null, "_indices");
    return new FileLocation(
        indexes.cancelledBy(cancellation), Uuids.of(entry.getId()) + "/" + file, 0);
  }
}
