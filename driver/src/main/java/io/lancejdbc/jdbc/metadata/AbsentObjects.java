package io.lancejdbc.jdbc.metadata;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The metadata of objects that Lance does not have: empty results with the prescribed columns. */
abstract class AbsentObjects extends DriverCapabilities {
  abstract ResultSet result(Layout layout, Supplier<List<Row>> rows) throws SQLException;

  @Override
  public final ResultSet getCatalogs() throws SQLException {
    return result(Layout.CATALOGS, List::of);
  }

  @Override
  public final ResultSet getClientInfoProperties() throws SQLException {
    return result(Layout.CLIENT_INFO, List::of);
  }

  @Override
  public final ResultSet getProcedures(
      @Nullable String catalog, @Nullable String schemaPattern, @Nullable String procedurePattern)
      throws SQLException {
    return result(Layout.PROCEDURES, List::of);
  }

  @Override
  public final ResultSet getProcedureColumns(
      @Nullable String catalog,
      @Nullable String schemaPattern,
      @Nullable String procedurePattern,
      @Nullable String columnPattern)
      throws SQLException {
    return result(Layout.PROCEDURE_COLUMNS, List::of);
  }

  @Override
  public final ResultSet getFunctionColumns(
      @Nullable String catalog,
      @Nullable String schemaPattern,
      @Nullable String functionPattern,
      @Nullable String columnPattern)
      throws SQLException {
    return result(Layout.FUNCTION_COLUMNS, List::of);
  }

  @Override
  public final ResultSet getColumnPrivileges(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table,
      @Nullable String columnPattern)
      throws SQLException {
    return result(Layout.COLUMN_PRIVILEGES, List::of);
  }

  @Override
  public final ResultSet getTablePrivileges(
      @Nullable String catalog, @Nullable String schemaPattern, @Nullable String tablePattern)
      throws SQLException {
    return result(Layout.TABLE_PRIVILEGES, List::of);
  }

  @Override
  public final ResultSet getVersionColumns(
      @Nullable String catalog, @Nullable String schema, @Nullable String table)
      throws SQLException {
    return result(Layout.ROW_IDENTIFIER, List::of);
  }

  @Override
  public final ResultSet getUDTs(
      @Nullable String catalog,
      @Nullable String schemaPattern,
      @Nullable String typePattern,
      int @Nullable [] types)
      throws SQLException {
    return result(Layout.USER_TYPES, List::of);
  }

  @Override
  public final ResultSet getSuperTypes(
      @Nullable String catalog, @Nullable String schemaPattern, @Nullable String typePattern)
      throws SQLException {
    return result(Layout.SUPER_TYPES, List::of);
  }

  @Override
  public final ResultSet getSuperTables(
      @Nullable String catalog, @Nullable String schemaPattern, @Nullable String tablePattern)
      throws SQLException {
    return result(Layout.SUPER_TABLES, List::of);
  }

  @Override
  public final ResultSet getAttributes(
      @Nullable String catalog,
      @Nullable String schemaPattern,
      @Nullable String typePattern,
      @Nullable String attributePattern)
      throws SQLException {
    return result(Layout.ATTRIBUTES, List::of);
  }
}
