package io.lancejdbc.jdbc.result;

import com.google.common.primitives.Primitives;
import io.lancejdbc.engine.column.BlobValue;
import io.lancejdbc.engine.column.VectorValue;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.text.UuidText;
import io.lancejdbc.engine.text.ValueText;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.jdbc.common.JdbcTypes;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.NClob;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns the engine's boxed values into the Java objects that an application asks for. */
public final class Conversions {

  private final ZoneId zone;
  private final @Nullable ResultSource source;

  /** The source is the result that BLOBs are fetched through, if they come from one. */
  public Conversions(ZoneId zone, @Nullable ResultSource source) {
    this.zone = zone;
    this.source = source;
  }

  ZoneId zone() {
    return zone;
  }

  /** Returns an instance of {@link JdbcTypes#javaClass}. */
  Object toObject(Object value, DataType type) {
    return switch (type.kind()) {
      case TINYINT, SMALLINT, INTEGER -> Integer.valueOf(((Long) value).intValue());
      case REAL -> Float.valueOf(((Double) value).floatValue());
      case VARBINARY -> ((byte[]) value).clone();
      case UUID -> uuid((byte[]) value);
      case BLOB -> new LanceBlob((BlobValue) value, source);
      case DATE -> SqlTimes.date((LocalDate) value, null);
      case TIME -> SqlTimes.time((LocalTime) value, null);
      case TIMESTAMP -> SqlTimes.timestamp((LocalDateTime) value, null);
      case TIMESTAMPTZ -> OffsetDateTime.ofInstant((Instant) value, zone);
      case ARRAY, VECTOR -> new LanceArray((List<?>) value, type, this);
      case STRUCT -> new LanceStruct((List<?>) value, type, this);
      case MAP -> toMap((List<?>) value, type);
      default -> value;
    };
  }

  @Nullable Object toNullableObject(@Nullable Object value, DataType type) {
    return value == null ? null : toObject(value, type);
  }

  String toText(Object value, DataType type) {
    return value instanceof BlobValue
        ? fetching(() -> ValueText.format(value, type, zone))
        : ValueText.format(value, type, zone);
  }

  /** Converts as JDBC's tables say; the calendar gives the zone of a value that has none. */
  public <T> T convert(
      Object value, DataType type, Class<T> requested, @Nullable Calendar calendar) {
    if (value.getClass() == requested && requested != byte[].class) {
      return requested.cast(value);
    }
    Class<T> target = Primitives.wrap(requested);
    Object converted;
    if (target == String.class) {
      converted = toText(value, type);
    } else if (target == Boolean.class || Number.class.equals(target.getSuperclass())) {
      converted = NumberConversions.convert(value, type, target);
    } else if (TimeConversions.TARGETS.contains(target)) {
      converted = TimeConversions.convert(value, type, target, zone, calendar);
    } else {
      converted = toOther(value, type, target);
    }
    if (!target.isInstance(converted)) {
      throw SqlState.CANNOT_CAST.error(
          "A value of type "
              + type
              + " cannot be read as "
              + target.getSimpleName()
              + "; use getObject, getString or a CAST");
    }
    return target.cast(converted);
  }

  /** Returns a Java array of any component type, primitive or not. */
  Object toArray(List<?> elements, DataType elementType, Class<?> component) {
    if (component == float.class && elements instanceof VectorValue.Floats vector) {
      return vector.values().clone();
    }
    Object array = java.lang.reflect.Array.newInstance(component, elements.size());
    for (int i = 0; i < elements.size(); i++) {
      Object element = elements.get(i);
      if (element != null) {
        java.lang.reflect.Array.set(array, i, convert(element, elementType, component, null));
      } else if (component.isPrimitive()) {
        throw SqlState.NULL_NOT_ALLOWED.error(
            "Element "
                + (i + 1)
                + " is NULL, which a "
                + component
                + "[] cannot hold; use getArray");
      }
    }
    return array;
  }

  private @Nullable Object toOther(Object value, DataType type, Class<?> target) {
    if (target.isArray() && type.isList()) {
      return toArray((List<?>) value, type.element(), target.getComponentType());
    }
    if (target == List.class && type.isList()) {
      List<@Nullable Object> elements = new ArrayList<>();
      ((List<?>) value).forEach(element -> elements.add(toNullableObject(element, type.element())));
      return elements;
    }
    if (target == Map.class && type.kind() == TypeKind.STRUCT) {
      return new LanceStruct((List<?>) value, type, this).toMap();
    }
    if (target == byte[].class) {
      return toBytes(value);
    }
    if (target == Blob.class || target == InputStream.class) {
      LanceBlob blob = toBlob(value);
      return blob == null || target == Blob.class ? blob : blob.stream();
    }
    if (target == Reader.class) {
      return new StringReader(toText(value, type));
    }
    if (target == Clob.class || target == NClob.class) {
      return new LanceClob(toText(value, type));
    }
    if (target == UUID.class || target == URL.class) {
      return parse(value, target);
    }
    return toObject(value, type);
  }

  private byte @Nullable [] toBytes(Object value) {
    if (value instanceof byte[] bytes) {
      return bytes.clone();
    }
    if (value instanceof BlobValue blob) {
      return fetching(blob::readAll);
    }
    return value instanceof String text ? text.getBytes(StandardCharsets.UTF_8) : null;
  }

  private @Nullable LanceBlob toBlob(Object value) {
    if (value instanceof BlobValue blob) {
      return new LanceBlob(blob, source);
    }
    byte[] bytes = toBytes(value);
    return bytes == null ? null : new LanceBlob(BlobValue.of(bytes), null);
  }

  private static UUID uuid(byte[] bytes) {
    ByteBuffer halves = ByteBuffer.wrap(bytes);
    return new UUID(halves.getLong(), halves.getLong());
  }

  private static @Nullable Object parse(Object value, Class<?> target) {
    if (value instanceof byte[] bytes && bytes.length == UuidText.BYTES) {
      return uuid(bytes);
    }
    if (!(value instanceof String text)) {
      return null;
    }
    try {
      return target == UUID.class ? UUID.fromString(text) : URI.create(text).toURL();
    } catch (IllegalArgumentException | MalformedURLException e) {
      throw SqlState.INVALID_CAST_VALUE.error("The text is not a " + target.getSimpleName(), e);
    }
  }

  private Map<@Nullable Object, @Nullable Object> toMap(List<?> entries, DataType type) {
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    for (Object entry : entries) {
      List<?> pair = (List<?>) entry;
      map.put(
          toNullableObject(pair.get(0), type.fields().get(0).type()),
          toNullableObject(pair.get(1), type.fields().get(1).type()));
    }
    return map;
  }

  private <T> T fetching(Supplier<T> reader) {
    return source == null ? reader.get() : source.whileInUse(reader);
  }
}
