package io.lancejdbc.jdbc;

import com.google.common.io.CharStreams;
import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.cast.Coercion;
import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.engine.column.VectorValue;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.StructField;
import io.lancejdbc.jdbc.result.Conversions;
import io.lancejdbc.jdbc.result.LanceArray;
import io.lancejdbc.jdbc.result.LanceStruct;
import io.lancejdbc.session.execution.Argument;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.SQLException;
import java.sql.Struct;
import java.sql.Types;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gives an application's values their SQL types, losing no digit. */
final class Arguments {
  private final ZoneId zone;

  Arguments(ZoneId zone) {
    this.zone = zone;
  }

  /** Returns a copy of a value, of the type that its class maps to. */
  Argument of(@Nullable Object value) throws SQLException, IOException {
    if (value == null) {
      return Argument.NULL;
    }
    Argument scalar = ScalarArguments.of(value);
    if (scalar != null) {
      return scalar;
    }
    if (value instanceof float[] floats && floats.length > 0) {
      return new Argument(
          VectorValue.of(floats.clone()), DataType.vector(floats.length, Float.SIZE));
    }
    if (value instanceof double[] doubles && doubles.length > 0) {
      return new Argument(
          VectorValue.of(doubles.clone()), DataType.vector(doubles.length, Double.SIZE));
    }
    if (value.getClass().isArray() || value instanceof Collection<?>) {
      return list(elementsOf(value), null);
    }
    if (value instanceof LanceArray array) {
      return new Argument(array.elements(), array.type());
    }
    if (value instanceof LanceStruct struct) {
      return new Argument(struct.fields(), struct.type());
    }
    if (value instanceof Struct struct) {
      return struct(struct.getAttributes());
    }
    return value instanceof Map<?, ?> map ? map(map) : of(contentOf(value));
  }

  /**
   * Returns a value converted to a type of {@link Types}.
   *
   * @param scale the fraction digits of a decimal; without it, all that the value has
   */
  Argument of(@Nullable Object value, int typeCode, @Nullable Integer scale)
      throws SQLException, IOException {
    Argument given = of(value);
    Object boxed = given.value();
    if (boxed == null) {
      return given;
    }
    if (typeCode == Types.DECIMAL || typeCode == Types.NUMERIC) {
      BigDecimal number = conversions().convert(boxed, given.type(), BigDecimal.class, null);
      return of(scale == null ? number : number.setScale(scale, RoundingMode.HALF_UP));
    }
    DataType target = TargetTypes.of(typeCode, given);
    return target.equals(given.type())
        ? given
        : new Argument(cast(given.readAs(target), target), target);
  }

  /** Returns an array. Where the type's name leaves digits or fields open, the elements decide. */
  Array createArray(String typeName, Object[] elements) throws SQLException, IOException {
    Argument array = list(elementsOf(elements), TargetTypes.named(typeName));
    return new LanceArray(
        (List<?>) Objects.requireNonNull(array.value()), array.type(), conversions());
  }

  /**
   * Returns a struct whose fields are called f1, f2 and so on, as those of {@code ROW(...)} are.
   */
  Struct createStruct(Object[] attributes) throws SQLException, IOException {
    Argument struct = struct(attributes);
    return new LanceStruct(
        (List<?>) Objects.requireNonNull(struct.value()), struct.type(), conversions());
  }

  private Conversions conversions() {
    return new Conversions(zone, null);
  }

  private static @Nullable Object contentOf(Object value) throws SQLException, IOException {
    if (value instanceof Array array) {
      return array.getArray();
    }
    if (value instanceof InputStream stream) {
      return stream.readAllBytes();
    }
    if (value instanceof Reader reader) {
      return CharStreams.toString(reader);
    }
    if (value instanceof Blob blob) {
      return blob.getBinaryStream();
    }
    if (value instanceof Clob clob) {
      return clob.getCharacterStream();
    }
    throw SqlState.CANNOT_CAST.error(
        "A "
            + value.getClass().getName()
            + " has no SQL type; pass a string, number, date, array or map");
  }

  private static List<@Nullable Object> elementsOf(@Nullable Object container) {
    if (container == null) {
      throw SqlState.NULL_NOT_ALLOWED.error("The array of elements is null");
    }
    List<@Nullable Object> elements = new ArrayList<>();
    if (container instanceof Collection<?> collection) {
      elements.addAll(collection);
    } else {
      for (int i = 0; i < java.lang.reflect.Array.getLength(container); i++) {
        elements.add(java.lang.reflect.Array.get(container, i));
      }
    }
    return elements;
  }

  private Argument list(Collection<?> values, @Nullable DataType declared)
      throws SQLException, IOException {
    List<Argument> elements = new ArrayList<>(values.size());
    DataType type = declared == null ? DataType.NULL : declared;
    for (Object value : values) {
      Argument element = of(value);
      elements.add(element);
      if (declared == null && !element.type().equals(type)) {
        type = commonType(type, element.type());
      }
    }
    @Nullable Object[] boxed = new Object[elements.size()];
    for (int i = 0; i < boxed.length; i++) {
      boxed[i] = cast(elements.get(i), type);
    }
    return new Argument(BoxedValues.listOf(boxed), DataType.array(type));
  }

  private static DataType commonType(DataType a, DataType b) {
    DataType common = Coercion.commonType(a, b);
    if (common == null) {
      throw SqlState.TYPE_MISMATCH.error("One array or map cannot hold both " + a + " and " + b);
    }
    return common;
  }

  private Argument struct(Object[] attributes) throws SQLException, IOException {
    List<StructField> fields = new ArrayList<>();
    List<@Nullable Object> values = new ArrayList<>();
    for (Object attribute : elementsOf(attributes)) {
      Argument field = of(attribute);
      values.add(field.value());
      fields.add(StructField.unnamed(fields.size(), field.type()));
    }
    return new Argument(Collections.unmodifiableList(values), DataType.struct(fields));
  }

  private Argument map(Map<?, ?> map) throws SQLException, IOException {
    Argument keys = list(map.keySet(), null);
    Argument values = list(map.values(), null);
    Iterator<?> value = elementsOf(values.value()).iterator();
    List<List<@Nullable Object>> entries = new ArrayList<>();
    for (Object key : elementsOf(keys.value())) {
      if (key == null) {
        throw SqlState.NULL_NOT_ALLOWED.error("The key of a map cannot be NULL");
      }
      entries.add(BoxedValues.listOf(key, value.next()));
    }
    return new Argument(
        List.copyOf(entries), DataType.map(keys.type().element(), values.type().element()));
  }

  private @Nullable Object cast(Argument argument, DataType type) {
    return argument.value() == null || argument.type().equals(type)
        ? argument.value()
        : Casts.castValue(argument.value(), argument.type(), type, zone);
  }
}
