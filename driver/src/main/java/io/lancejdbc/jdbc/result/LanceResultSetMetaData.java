package io.lancejdbc.jdbc.result;

import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.jdbc.common.JdbcObject;
import io.lancejdbc.jdbc.common.JdbcTypes;
import io.lancejdbc.jdbc.common.SqlExceptions;
import io.lancejdbc.plan.ResultColumn;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Function;

/** Describes the columns of a result. */
public final class LanceResultSetMetaData extends JdbcObject implements ResultSetMetaData {
  private final List<ResultColumn> columns;

  public LanceResultSetMetaData(List<ResultColumn> columns) {
    this.columns = columns;
  }

  private ResultColumn column(int column) throws SQLException {
    return columns.get(SqlExceptions.checkIndex("column", column, columns.size()));
  }

  private DataType type(int column) throws SQLException {
    return column(column).type();
  }

  private String origin(int column, Function<ResultColumn.Origin, String> part)
      throws SQLException {
    ResultColumn.Origin origin = column(column).origin();
    return origin == null ? "" : part.apply(origin);
  }

  @Override
  public int getColumnCount() {
    return columns.size();
  }

  @Override
  public String getColumnLabel(int column) throws SQLException {
    return column(column).label();
  }

  @Override
  public String getColumnName(int column) throws SQLException {
    // Like PostgreSQL and DuckDB, because many tools look a value up by this name.
    return getColumnLabel(column);
  }

  @Override
  public String getTableName(int column) throws SQLException {
    return origin(column, ResultColumn.Origin::table);
  }

  @Override
  public String getSchemaName(int column) throws SQLException {
    return origin(column, ResultColumn.Origin::schema);
  }

  @Override
  public String getCatalogName(int column) throws SQLException {
    return origin(column, origin -> "");
  }

  @Override
  public int getColumnType(int column) throws SQLException {
    return JdbcTypes.code(type(column));
  }

  @Override
  public String getColumnTypeName(int column) throws SQLException {
    return JdbcTypes.name(type(column));
  }

  @Override
  public String getColumnClassName(int column) throws SQLException {
    return JdbcTypes.javaClass(type(column)).getName();
  }

  @Override
  public int getPrecision(int column) throws SQLException {
    return JdbcTypes.precision(type(column));
  }

  @Override
  public int getScale(int column) throws SQLException {
    return JdbcTypes.scale(type(column));
  }

  @Override
  public int getColumnDisplaySize(int column) throws SQLException {
    return JdbcTypes.displaySize(type(column));
  }

  @Override
  public int isNullable(int column) throws SQLException {
    return column(column).nullable() ? columnNullable : columnNoNulls;
  }

  @Override
  public boolean isSigned(int column) throws SQLException {
    return type(column).isNumeric();
  }

  @Override
  public boolean isCaseSensitive(int column) throws SQLException {
    return JdbcTypes.javaClass(type(column)) == String.class;
  }

  @Override
  public boolean isSearchable(int column) throws SQLException {
    return type(column).kind() != TypeKind.OTHER;
  }

  @Override
  public boolean isReadOnly(int column) throws SQLException {
    return column(column).origin() == null;
  }

  @Override
  public boolean isWritable(int column) throws SQLException {
    return !isReadOnly(column);
  }

  @Override
  public boolean isDefinitelyWritable(int column) throws SQLException {
    column(column);
    return false;
  }

  @Override
  public boolean isAutoIncrement(int column) throws SQLException {
    ResultColumn.Origin origin = column(column).origin();
    return origin != null && origin.autoIncrement();
  }

  @Override
  public boolean isCurrency(int column) throws SQLException {
    column(column);
    return false;
  }
}
