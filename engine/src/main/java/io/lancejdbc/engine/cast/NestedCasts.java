package io.lancejdbc.engine.cast;

import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.engine.column.SortKeys;
import io.lancejdbc.engine.column.VectorValue;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.text.NestedText;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Casts of arrays, vectors, structs and maps, part by part. */
final class NestedCasts {
  private NestedCasts() {}

  static @Nullable Conversion between(DataType from, DataType to, Conversions conversions) {
    if (from.kind() == TypeKind.STRUCT && to.kind() == TypeKind.STRUCT) {
      return struct(from, to, conversions);
    }
    boolean alike = to.isList() ? from.isList() : to.kind() == from.kind();
    Conversion element = alike ? conversions.between(from.element(), to.element()) : null;
    if (element == null) {
      return null;
    }
    if (to.kind() == TypeKind.ARRAY && from.element().equals(to.element())) {
      return value -> value;
    }
    return value -> collection((List<?>) value, element, to);
  }

  static Object read(String text, DataType to, Conversions conversions) {
    if (to.kind() == TypeKind.STRUCT) {
      return readFields(NestedText.fields(text, to), to, conversions);
    }
    DataType element = to.element();
    if (to.kind() == TypeKind.MAP) {
      return collection(
          NestedText.entries(text, to),
          entry -> readFields((List<?>) entry, element, conversions),
          to);
    }
    return collection(
        NestedText.elements(text, to), part -> conversions.read((String) part, element), to);
  }

  /** Converts the elements or entries of an array, vector or map. */
  static Object collection(List<?> source, Conversion element, DataType to) {
    @Nullable Object[] values = new Object[source.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = element.applyNullable(source.get(i));
    }
    if (to.kind() == TypeKind.MAP) {
      checkKeys(values, to);
    }
    return to.kind() == TypeKind.VECTOR ? vector(values, to) : BoxedValues.listOf(values);
  }

  private static void checkKeys(@Nullable Object[] entries, DataType to) {
    Set<Object> keys = new TreeSet<>(SortKeys.order(to.fields().get(0).type()));
    for (Object entry : entries) {
      Object key = entry == null ? null : ((List<?>) entry).get(0);
      if (key == null || !keys.add(key)) {
        throw SqlState.INVALID_CAST_VALUE.error(
            "The keys of a " + to + " must be distinct and not NULL");
      }
    }
  }

  private static Object vector(@Nullable Object[] values, DataType to) {
    if (values.length != to.precision()) {
      throw SqlState.BAD_VALUE.error(
          "A " + to + " has " + to.precision() + " elements, but the value has " + values.length);
    }
    double[] numbers = new double[values.length];
    boolean complete = true;
    for (int i = 0; i < values.length; i++) {
      if (values[i] instanceof Double number) {
        numbers[i] = Numbers.narrow(number, to.scale());
        values[i] = numbers[i];
      } else {
        complete = false;
      }
    }
    if (!complete) {
      return BoxedValues.listOf(values);
    }
    if (to.scale() == Double.SIZE) {
      return VectorValue.of(numbers);
    }
    float[] singles = new float[numbers.length];
    for (int i = 0; i < singles.length; i++) {
      singles[i] = (float) numbers[i];
    }
    return VectorValue.of(singles);
  }

  private static @Nullable Conversion struct(DataType from, DataType to, Conversions conversions) {
    int[] sources = FieldMatch.forCast(from, to);
    if (sources == null) {
      return null;
    }
    List<Conversion> fields = new ArrayList<>();
    for (int i = 0; i < sources.length; i++) {
      DataType source =
          sources[i] == FieldMatch.ABSENT ? DataType.NULL : from.fields().get(sources[i]).type();
      Conversion field = conversions.between(source, to.fields().get(i).type());
      if (field == null) {
        return null;
      }
      fields.add(field);
    }
    return value -> {
      @Nullable Object[] values = new Object[sources.length];
      for (int i = 0; i < values.length; i++) {
        if (sources[i] != FieldMatch.ABSENT) {
          values[i] = fields.get(i).applyNullable(((List<?>) value).get(sources[i]));
        }
      }
      return BoxedValues.listOf(values);
    };
  }

  private static Object readFields(List<?> texts, DataType struct, Conversions conversions) {
    @Nullable Object[] values = new Object[texts.size()];
    for (int i = 0; i < values.length; i++) {
      if (texts.get(i) instanceof String text) {
        values[i] = conversions.read(text, struct.fields().get(i).type());
      }
    }
    return BoxedValues.listOf(values);
  }
}
