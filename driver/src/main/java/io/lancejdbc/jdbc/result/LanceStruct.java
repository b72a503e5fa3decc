package io.lancejdbc.jdbc.result;

import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.jdbc.common.JdbcTypes;
import io.lancejdbc.jdbc.common.SqlExceptions;
import java.sql.SQLException;
import java.sql.Struct;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A struct. It lies on the heap, and outlives its result set. */
public final class LanceStruct implements Struct {
  private final List<?> fields;
  private final DataType type;
  private final Conversions conversions;

  public LanceStruct(List<?> fields, DataType type, Conversions conversions) {
    this.fields = fields;
    this.type = type;
    this.conversions = conversions;
  }

  public List<?> fields() {
    return fields;
  }

  public DataType type() {
    return type;
  }

  Map<String, @Nullable Object> toMap() {
    Map<String, @Nullable Object> map = new LinkedHashMap<>();
    for (int i = 0; i < fields.size(); i++) {
      map.put(type.fields().get(i).name(), attribute(i));
    }
    return map;
  }

  @Override
  public String getSQLTypeName() {
    return JdbcTypes.name(type);
  }

  @Override
  public @Nullable Object[] getAttributes() throws SQLException {
    @Nullable Object[] attributes = new Object[fields.size()];
    SqlExceptions.run(() -> Arrays.setAll(attributes, this::attribute));
    return attributes;
  }

  @Override
  public @Nullable Object[] getAttributes(@Nullable Map<String, Class<?>> types)
      throws SQLException {
    return getAttributes();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof LanceStruct that
        && type.equals(that.type)
        && BoxedValues.compare(fields, that.fields) == 0;
  }

  @Override
  public int hashCode() {
    return BoxedValues.hash(fields);
  }

  @Override
  public String toString() {
    return conversions.toText(fields, type);
  }

  private @Nullable Object attribute(int index) {
    return conversions.toNullableObject(fields.get(index), type.fields().get(index).type());
  }
}
