package io.lancejdbc.liquibase;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import liquibase.database.Database;
import liquibase.datatype.DataTypeFactory;
import liquibase.exception.UnexpectedLiquibaseException;
import liquibase.exception.ValidationErrors;
import liquibase.sql.Sql;
import liquibase.sqlgenerator.SqlGeneratorChain;
import liquibase.sqlgenerator.core.AbstractSqlGenerator;
import liquibase.statement.core.InsertOrUpdateStatement;
import liquibase.structure.core.Column;
import liquibase.structure.core.Table;
import org.jspecify.annotations.Nullable;

/** Writes a row of {@code loadUpdateData} as a MERGE. */
public final class UpsertSql extends AbstractSqlGenerator<InsertOrUpdateStatement> {
  @Override
  public int getPriority() {
    return PRIORITY_DATABASE;
  }

  @Override
  public boolean supports(InsertOrUpdateStatement row, Database database) {
    return database instanceof LanceDatabase;
  }

  @Override
  public ValidationErrors validate(
      InsertOrUpdateStatement row,
      Database database,
      SqlGeneratorChain<InsertOrUpdateStatement> chain) {
    ValidationErrors errors = new ValidationErrors();
    errors.checkRequiredField("tableName", row.getTableName());
    errors.checkRequiredField("columns", row.getColumnValues());
    errors.checkRequiredField("primaryKey", row.getPrimaryKey());
    return errors;
  }

  @Override
  public Sql[] generateSql(
      InsertOrUpdateStatement row,
      Database database,
      SqlGeneratorChain<InsertOrUpdateStatement> chain) {
    Set<String> key = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    key.addAll(List.of(row.getPrimaryKey().strip().split("\\s*,\\s*", -1)));
    List<String> columns = new ArrayList<>();
    List<String> values = new ArrayList<>();
    List<String> matches = new ArrayList<>();
    List<String> updates = new ArrayList<>();
    for (Map.Entry<String, Object> cell : row.getColumnValues().entrySet()) {
      String column = database.escapeObjectName(cell.getKey(), Column.class);
      String value = literal(cell.getValue(), database);
      columns.add(column);
      values.add(value);
      if (key.remove(cell.getKey())) {
        matches.add(column + (value.equals("NULL") ? " IS " : " = ") + value);
      } else if (row.getAllowColumnUpdate(cell.getKey())) {
        updates.add(column + " = " + value);
      }
    }
    if (!key.isEmpty()) {
      throw new UnexpectedLiquibaseException(
          "The data for " + row.getTableName() + " lacks the key columns " + key);
    }
    String actions =
        updates.isEmpty() ? "" : " WHEN MATCHED THEN UPDATE SET " + String.join(", ", updates);
    if (!row.getOnlyUpdate()) {
      actions +=
          " WHEN NOT MATCHED THEN INSERT ("
              + String.join(", ", columns)
              + ") VALUES ("
              + String.join(", ", values)
              + ")";
    }
    String table = database.escapeTableName(null, row.getSchemaName(), row.getTableName());
    return actions.isEmpty()
        ? EMPTY_SQL
        : Sqls.of(
            "MERGE INTO "
                + table
                + " USING (SELECT 1) AS \"one row\" ON "
                + String.join(" AND ", matches)
                + actions,
            new Table(null, row.getSchemaName(), row.getTableName()));
  }

  private static String literal(@Nullable Object value, Database database) {
    return value == null || value.toString().equalsIgnoreCase("NULL")
        ? "NULL"
        : DataTypeFactory.getInstance().fromObject(value, database).objectToSql(value, database);
  }
}
