package io.lancejdbc.rag;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import java.time.temporal.TemporalAccessor;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Spells metadata, and the values that filters compare it with, alike. */
final class MetadataJson {
  private static final ObjectMapper JSON =
      new ObjectMapper()
          .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
          .registerModule(
              new SimpleModule()
                  .addSerializer(TemporalAccessor.class, ToStringSerializer.instance));

  private MetadataJson() {}

  static String write(@Nullable Object value) {
    try {
      return JSON.writeValueAsString(value);
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException("Metadata is not JSON: " + e.getOriginalMessage(), e);
    }
  }

  /** Leaves out the members that are null, which neither framework allows. */
  static Map<String, Object> read(@Nullable String json) {
    try {
      Map<String, Object> members =
          json == null ? null : JSON.readValue(json, new TypeReference<Map<String, Object>>() {});
      if (members == null) {
        return new HashMap<>();
      }
      members.values().removeIf(Objects::isNull);
      return members;
    } catch (JsonProcessingException e) {
      throw new IllegalStateException("The stored metadata is no JSON object", e);
    }
  }
}
