package io.lancejdbc.liquibase;

import liquibase.database.Database;
import liquibase.sql.Sql;
import liquibase.sql.UnparsedSql;
import liquibase.sqlgenerator.SqlGeneratorChain;
import liquibase.sqlgenerator.core.AddAutoIncrementGenerator;
import liquibase.sqlgenerator.core.DropDefaultValueGenerator;
import liquibase.sqlgenerator.core.RenameTableGenerator;
import liquibase.sqlgenerator.core.SetColumnRemarksGenerator;
import liquibase.sqlgenerator.core.SetTableRemarksGenerator;
import liquibase.statement.core.AddAutoIncrementStatement;
import liquibase.statement.core.DropDefaultValueStatement;
import liquibase.statement.core.RenameTableStatement;
import liquibase.statement.core.SetColumnRemarksStatement;
import liquibase.statement.core.SetTableRemarksStatement;
import liquibase.structure.core.Column;
import liquibase.structure.core.Table;

/** The statements about tables and columns for which Liquibase knows no standard form. */
@SuppressWarnings("rawtypes")
public final class TableSql {
  private TableSql() {}

  /** Renames a table. */
  public static final class Rename extends RenameTableGenerator {
    @Override
    public int getPriority() {
      return PRIORITY_DATABASE;
    }

    @Override
    public boolean supports(RenameTableStatement statement, Database database) {
      return database instanceof LanceDatabase;
    }

    @Override
    public Sql[] generateSql(
        RenameTableStatement statement, Database database, SqlGeneratorChain chain) {
      return Sqls.of(
          "ALTER TABLE "
              + database.escapeTableName(
                  null, statement.getSchemaName(), statement.getOldTableName())
              + " RENAME TO "
              + database.escapeObjectName(statement.getNewTableName(), Table.class),
          getAffectedOldTable(statement),
          getAffectedNewTable(statement));
    }
  }

  /** Makes a column an identity, whose counter starts beyond the present values. */
  public static final class AddIdentity extends AddAutoIncrementGenerator {
    @Override
    public int getPriority() {
      return PRIORITY_DATABASE;
    }

    @Override
    public boolean supports(AddAutoIncrementStatement statement, Database database) {
      return database instanceof LanceDatabase;
    }

    @Override
    public Sql[] generateSql(
        AddAutoIncrementStatement statement, Database database, SqlGeneratorChain chain) {
      String alter =
          "ALTER TABLE "
              + database.escapeTableName(null, statement.getSchemaName(), statement.getTableName())
              + " ALTER COLUMN "
              + database.escapeObjectName(statement.getColumnName(), Column.class);
      String identity =
          database.getAutoIncrementClause(
              statement.getStartWith(),
              statement.getIncrementBy(),
              statement.getGenerationType(),
              statement.getDefaultOnNull());
      return new Sql[] {
        new UnparsedSql(alter + " SET NOT NULL"),
        new UnparsedSql(alter + " ADD " + identity, getAffectedColumn(statement))
      };
    }
  }

  /** Drops a default. */
  public static final class DropDefault extends DropDefaultValueGenerator {
    @Override
    public int getPriority() {
      return PRIORITY_DATABASE;
    }

    @Override
    public boolean supports(DropDefaultValueStatement statement, Database database) {
      return database instanceof LanceDatabase;
    }

    @Override
    public Sql[] generateSql(
        DropDefaultValueStatement statement, Database database, SqlGeneratorChain chain) {
      return Sqls.of(
          "ALTER TABLE "
              + database.escapeTableName(null, statement.getSchemaName(), statement.getTableName())
              + " ALTER COLUMN "
              + database.escapeObjectName(statement.getColumnName(), Column.class)
              + " DROP DEFAULT",
          getAffectedColumn(statement));
    }
  }

  /** Sets a table's comment. */
  public static final class Remarks extends SetTableRemarksGenerator {
    @Override
    public int getPriority() {
      return PRIORITY_DATABASE;
    }

    @Override
    public boolean supports(SetTableRemarksStatement statement, Database database) {
      return database instanceof LanceDatabase;
    }
  }

  /** Sets a column's comment. */
  public static final class ColumnRemarks extends SetColumnRemarksGenerator {
    @Override
    public int getPriority() {
      return PRIORITY_DATABASE;
    }

    @Override
    public boolean supports(SetColumnRemarksStatement statement, Database database) {
      return database instanceof LanceDatabase;
    }
  }
}
