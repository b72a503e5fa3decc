package io.lancejdbc.liquibase;

import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.Objects;
import liquibase.database.Database;
import liquibase.exception.DatabaseException;
import liquibase.snapshot.CachedRow;
import liquibase.snapshot.SnapshotGenerator;
import liquibase.snapshot.jvm.ColumnSnapshotGenerator;
import liquibase.statement.DatabaseFunction;
import liquibase.structure.DatabaseObject;
import liquibase.structure.core.Column;
import liquibase.structure.core.DataType;
import liquibase.structure.core.Relation;
import org.jspecify.annotations.Nullable;

/** Reads a column's type and default so that they make the same column again. */
@SuppressWarnings("unchecked")
public final class ColumnSnapshots extends ColumnSnapshotGenerator {
  @Override
  public int getPriority(Class<? extends DatabaseObject> type, Database database) {
    return database instanceof LanceDatabase ? super.getPriority(type, database) : PRIORITY_NONE;
  }

  @Override
  @SuppressWarnings("rawtypes")
  public Class<? extends SnapshotGenerator>[] replaces() {
    return new Class[] {ColumnSnapshotGenerator.class};
  }

  /** A column that draws from a named sequence keeps that default, and becomes no identity. */
  @Override
  protected Column readColumn(CachedRow row, Relation table, Database database)
      throws SQLException, DatabaseException {
    if (row.getString("COLUMN_DEF") != null) {
      row.set("IS_AUTOINCREMENT", "NO");
    }
    return super.readColumn(row, table, database);
  }

  @Override
  protected DataType readDataType(CachedRow row, Column column, Database database)
      throws DatabaseException {
    DataType type = super.readDataType(row, column, database);
    int size = Objects.requireNonNullElse(row.getInt("COLUMN_SIZE"), Integer.MAX_VALUE);
    int digits = Objects.requireNonNullElse(row.getInt("DECIMAL_DIGITS"), 0);
    type.setColumnSize(null);
    type.setColumnSizeUnit(null);
    type.setDecimalDigits(null);
    switch (type.getTypeName()) {
      case "VARCHAR", "VARBINARY" -> type.setColumnSize(size == Integer.MAX_VALUE ? null : size);
      case "TIME", "TIMESTAMP", "TIMESTAMPTZ" ->
          type.setColumnSize(
              digits == database.getDefaultFractionalDigitsForTimestamp() ? null : digits);
      case "DECIMAL" -> {
        type.setColumnSize(size);
        type.setDecimalDigits(digits);
      }
      default -> {}
    }
    return type;
  }

  @Override
  protected @Nullable Object readDefaultValue(CachedRow row, Column column, Database database) {
    String sql = row.getString("COLUMN_DEF");
    if (sql == null) {
      return null;
    }
    if (column.getType().getTypeName().equals("VARCHAR") && sql.matches("'[^']*'")) {
      return sql.substring(1, sql.length() - 1);
    }
    if (sql.matches("-?\\d+(\\.\\d+)?")) {
      return new BigDecimal(sql);
    }
    return sql.matches("(?i)true|false") ? Boolean.valueOf(sql) : new DatabaseFunction(sql);
  }
}
