package io.lancejdbc.jdbc.metadata;

import io.lancejdbc.engine.error.Limit;
import io.lancejdbc.jdbc.common.JdbcObject;
import java.sql.DatabaseMetaData;

/** The limits that database metadata reports. Zero means that there is none. */
abstract class SizeLimits extends JdbcObject implements DatabaseMetaData {
  @Override
  public final boolean doesMaxRowSizeIncludeBlobs() {
    return false;
  }

  @Override
  public final int getMaxBinaryLiteralLength() {
    return 0;
  }

  @Override
  public final int getMaxCharLiteralLength() {
    return 0;
  }

  @Override
  public final int getMaxColumnNameLength() {
    return 0;
  }

  @Override
  public final int getMaxColumnsInGroupBy() {
    return 0;
  }

  @Override
  public final int getMaxColumnsInIndex() {
    return 0;
  }

  @Override
  public final int getMaxColumnsInOrderBy() {
    return 0;
  }

  @Override
  public final int getMaxColumnsInSelect() {
    return Limit.COLUMNS.max();
  }

  @Override
  public final int getMaxColumnsInTable() {
    return Limit.COLUMNS.max();
  }

  @Override
  public final int getMaxConnections() {
    return 0;
  }

  @Override
  public final int getMaxCursorNameLength() {
    return 0;
  }

  @Override
  public final int getMaxIndexLength() {
    return 0;
  }

  @Override
  public final int getMaxSchemaNameLength() {
    return 0;
  }

  @Override
  public final int getMaxProcedureNameLength() {
    return 0;
  }

  @Override
  public final int getMaxCatalogNameLength() {
    return 0;
  }

  @Override
  public final int getMaxRowSize() {
    return 0;
  }

  @Override
  public final int getMaxStatementLength() {
    return Limit.CHARACTERS.max();
  }

  @Override
  public final int getMaxStatements() {
    return 0;
  }

  @Override
  public final int getMaxTableNameLength() {
    return 0;
  }

  @Override
  public final int getMaxTablesInSelect() {
    return Limit.JOINED_TABLES.max();
  }

  @Override
  public final int getMaxUserNameLength() {
    return 0;
  }
}
