package io.lancejdbc.liquibase;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import liquibase.database.Database;
import liquibase.exception.DatabaseException;
import liquibase.snapshot.CachedRow;
import liquibase.snapshot.DatabaseSnapshot;
import liquibase.snapshot.SnapshotGenerator;
import liquibase.snapshot.jvm.UniqueConstraintSnapshotGenerator;
import liquibase.statement.core.RawParameterizedSqlStatement;
import liquibase.structure.DatabaseObject;
import liquibase.structure.core.Relation;
import liquibase.structure.core.Schema;
import liquibase.structure.core.Table;
import liquibase.structure.core.UniqueConstraint;

/** Lists the unique constraints. */
@SuppressWarnings("unchecked")
public final class UniqueSnapshots extends UniqueConstraintSnapshotGenerator {
  @Override
  public int getPriority(Class<? extends DatabaseObject> type, Database database) {
    return database instanceof LanceDatabase ? super.getPriority(type, database) : PRIORITY_NONE;
  }

  @Override
  @SuppressWarnings("rawtypes")
  public Class<? extends SnapshotGenerator>[] replaces() {
    return new Class[] {UniqueConstraintSnapshotGenerator.class};
  }

  @Override
  protected List<CachedRow> listConstraints(Table table, DatabaseSnapshot snapshot, Schema schema)
      throws DatabaseException {
    return columns(table, snapshot.getDatabase()).stream()
        .map(row -> new CachedRow(new HashMap<>(row)))
        .toList();
  }

  @Override
  protected List<Map<String, ?>> listColumns(
      UniqueConstraint example, Database database, DatabaseSnapshot snapshot)
      throws DatabaseException {
    Map<String, List<Map<String, ?>>> constraints = new LinkedHashMap<>();
    for (Map<String, ?> row : columns(example.getRelation(), database)) {
      constraints
          .computeIfAbsent(String.valueOf(row.get("CONSTRAINT_NAME")), name -> new ArrayList<>())
          .add(row);
    }
    // A precondition may give the columns in the place of the name.
    for (Map.Entry<String, List<Map<String, ?>>> constraint : constraints.entrySet()) {
      if (example.getName() == null
          ? names(constraint.getValue()).equalsIgnoreCase(example.getColumnNames())
          : example.getName().equalsIgnoreCase(constraint.getKey())) {
        return constraint.getValue();
      }
    }
    return List.of();
  }

  private static String names(List<Map<String, ?>> columns) {
    return columns.stream()
        .map(row -> String.valueOf(row.get("COLUMN_NAME")))
        .collect(Collectors.joining(", "));
  }

  private static List<Map<String, ?>> columns(Relation table, Database database)
      throws DatabaseException {
    String sql =
        """
        SELECT constraint_name, column_name
        FROM (SELECT * FROM information_schema.table_constraints WHERE %1$s) c
        JOIN (SELECT * FROM information_schema.key_column_usage WHERE %1$s) k USING (constraint_name)
        WHERE constraint_type = 'UNIQUE' ORDER BY constraint_name, ordinal_position
        """
            .formatted("lower(table_schema) = lower(?) AND lower(table_name) = lower(?)");
    String schema = table.getSchema().toCatalogAndSchema().customize(database).getSchemaName();
    return ((LanceDatabase) database)
        .executor()
        .queryForList(
            new RawParameterizedSqlStatement(
                sql, schema, table.getName(), schema, table.getName()));
  }
}
