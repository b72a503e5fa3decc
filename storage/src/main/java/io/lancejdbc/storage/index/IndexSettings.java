package io.lancejdbc.storage.index;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.sdk.scan.NativeTable;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.lance.Dataset;
import org.lance.file.LanceFileReader;

/** Reads the settings that Lance reports for an index. */
public final class IndexSettings {
  private static final ObjectMapper JSON = new ObjectMapper();

  private IndexSettings() {}

  public static ObjectNode empty() {
    return JSON.createObjectNode();
  }

  /** Returns an empty object if the index's writer recorded nothing. */
  public static ObjectNode parse(@Nullable String json) {
    try {
      return json != null && JSON.readTree(json) instanceof ObjectNode details ? details : empty();
    } catch (JsonProcessingException e) {
      return empty();
    }
  }

  /** Opens an index, for the statistics and settings that only its own files hold. */
  public static JsonNode stored(Dataset dataset, String index) {
    return JSON.<JsonNode>valueToTree(dataset.getIndexStatistics(index)).path("indices").path(0);
  }

  /** Returns how many rows a B-tree has in a page, which only its look-up file records. */
  public static OptionalInt zoneSize(StoredIndex index, TableLocation table) {
    String file =
        table.uri() + "/_indices/" + index.segments().get(0).uuid() + "/page_lookup.lance";
    try (LanceFileReader reader =
        LanceFileReader.open(file, table.storageOptions(), NativeTable.allocator())) {
      return OptionalInt.of(
          Integer.parseInt(reader.schema().getCustomMetadata().get("batch_size")));
    } catch (Exception e) {
      // The file may lie with the table that this one was cloned from. The size changes no answer.
      return OptionalInt.empty();
    }
  }
}
