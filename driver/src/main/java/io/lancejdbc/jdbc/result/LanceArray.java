package io.lancejdbc.jdbc.result;

import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.jdbc.common.JdbcTypes;
import io.lancejdbc.jdbc.common.SqlExceptions;
import io.lancejdbc.plan.ResultColumn;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An array or vector. It lies on the heap, and outlives its result set. */
public final class LanceArray implements Array {
  private final List<?> elements;
  private final DataType type;
  private final Conversions conversions;

  public LanceArray(List<?> elements, DataType type, Conversions conversions) {
    this.elements = elements;
    this.type = type;
    this.conversions = conversions;
  }

  public List<?> elements() {
    return elements;
  }

  public DataType type() {
    return type;
  }

  @Override
  public String getBaseTypeName() {
    return JdbcTypes.name(type.element());
  }

  @Override
  public int getBaseType() {
    return JdbcTypes.code(type.element());
  }

  @Override
  public Object getArray() throws SQLException {
    return getArray(1, elements.size());
  }

  @Override
  public Object getArray(@Nullable Map<String, Class<?>> types) throws SQLException {
    return getArray();
  }

  @Override
  public Object getArray(long index, int count) throws SQLException {
    List<?> slice = slice(index, count);
    return SqlExceptions.call(
        () -> conversions.toArray(slice, type.element(), JdbcTypes.javaClass(type.element())));
  }

  @Override
  public Object getArray(long index, int count, @Nullable Map<String, Class<?>> types)
      throws SQLException {
    return getArray(index, count);
  }

  @Override
  public ResultSet getResultSet() throws SQLException {
    return getResultSet(1, elements.size());
  }

  @Override
  public ResultSet getResultSet(@Nullable Map<String, Class<?>> types) throws SQLException {
    return getResultSet();
  }

  @Override
  public ResultSet getResultSet(long index, int count) throws SQLException {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (Object element : slice(index, count)) {
      rows.add(BoxedValues.listOf(index + rows.size(), element));
    }
    List<ResultColumn> columns =
        List.of(
            new ResultColumn("INDEX", DataType.INTEGER, false, null),
            new ResultColumn("VALUE", type.element()));
    return SqlExceptions.call(() -> ResultSets.of(columns, rows, conversions.zone()));
  }

  @Override
  public ResultSet getResultSet(long index, int count, @Nullable Map<String, Class<?>> types)
      throws SQLException {
    return getResultSet(index, count);
  }

  @Override
  public void free() {}

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof LanceArray that
        && type.equals(that.type)
        && BoxedValues.compare(elements, that.elements) == 0;
  }

  @Override
  public int hashCode() {
    return BoxedValues.hash(elements);
  }

  @Override
  public String toString() {
    return conversions.toText(elements, type);
  }

  private List<?> slice(long index, int count) throws SQLException {
    int length = Ranges.length(index, count, elements.size());
    return elements.subList((int) index - 1, (int) index - 1 + length);
  }
}
