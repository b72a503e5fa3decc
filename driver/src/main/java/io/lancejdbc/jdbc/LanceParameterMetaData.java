package io.lancejdbc.jdbc;

import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.jdbc.common.JdbcObject;
import io.lancejdbc.jdbc.common.JdbcTypes;
import io.lancejdbc.jdbc.common.SqlExceptions;
import java.sql.ParameterMetaData;
import java.sql.SQLException;
import java.util.List;

/** Describes the parameters of a statement: by the values that are set, else by their use. */
final class LanceParameterMetaData extends JdbcObject implements ParameterMetaData {
  private final List<DataType> types;

  LanceParameterMetaData(List<DataType> types) {
    this.types = types;
  }

  private DataType type(int parameter) throws SQLException {
    return types.get(SqlExceptions.checkIndex("parameter", parameter, types.size()));
  }

  @Override
  public int getParameterCount() {
    return types.size();
  }

  @Override
  public int getParameterType(int parameter) throws SQLException {
    return JdbcTypes.code(type(parameter));
  }

  @Override
  public String getParameterTypeName(int parameter) throws SQLException {
    return JdbcTypes.name(type(parameter));
  }

  @Override
  public String getParameterClassName(int parameter) throws SQLException {
    return JdbcTypes.javaClass(type(parameter)).getName();
  }

  @Override
  public int getPrecision(int parameter) throws SQLException {
    return JdbcTypes.precision(type(parameter));
  }

  @Override
  public int getScale(int parameter) throws SQLException {
    return JdbcTypes.scale(type(parameter));
  }

  @Override
  public boolean isSigned(int parameter) throws SQLException {
    return type(parameter).isNumeric();
  }

  @Override
  public int isNullable(int parameter) throws SQLException {
    type(parameter);
    return parameterNullable;
  }

  @Override
  public int getParameterMode(int parameter) throws SQLException {
    type(parameter);
    return parameterModeIn;
  }
}
