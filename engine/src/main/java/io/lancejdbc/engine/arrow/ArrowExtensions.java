package io.lancejdbc.engine.arrow;

import io.lancejdbc.engine.type.DataType;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.apache.arrow.vector.types.pojo.Field;

/** What a storage format adds to plain Arrow. It is found by {@code ServiceLoader}. */
public interface ArrowExtensions {
  /** Returns the type of a field, given the type that it has in plain Arrow. */
  default DataType type(Field field, DataType plain) {
    return plain;
  }

  /** Returns the metadata that marks a field as a blob. */
  default Map<String, String> blobMetadata() {
    return Map.of();
  }

  /** Returns the text of a JSON value that is stored as bytes. */
  default String jsonText(byte[] stored) {
    return new String(stored, StandardCharsets.UTF_8);
  }
}
