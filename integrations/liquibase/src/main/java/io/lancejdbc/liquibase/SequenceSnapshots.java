package io.lancejdbc.liquibase;

import java.util.Objects;
import liquibase.database.Database;
import liquibase.snapshot.SnapshotGenerator;
import liquibase.snapshot.jvm.SequenceSnapshotGenerator;
import liquibase.statement.SqlStatement;
import liquibase.statement.core.RawParameterizedSqlStatement;
import liquibase.structure.DatabaseObject;
import liquibase.structure.core.Schema;

/** Lists the sequences that are no column's counter. */
@SuppressWarnings("unchecked")
public final class SequenceSnapshots extends SequenceSnapshotGenerator {
  @Override
  public int getPriority(Class<? extends DatabaseObject> type, Database database) {
    return database instanceof LanceDatabase ? super.getPriority(type, database) : PRIORITY_NONE;
  }

  @Override
  @SuppressWarnings("rawtypes")
  public Class<? extends SnapshotGenerator>[] replaces() {
    return new Class[] {SequenceSnapshotGenerator.class};
  }

  @Override
  protected SqlStatement getSelectSequenceStatement(Schema schema, Database database) {
    return new RawParameterizedSqlStatement(
        """
        SELECT sequence_name, start_value, minimum_value AS min_value, maximum_value AS max_value,
          increment AS increment_by, cycle_option = 'YES' AS will_cycle, data_type AS seq_type
        FROM information_schema.sequences WHERE lower(sequence_schema) = lower(?)
        """,
        Objects.requireNonNullElseGet(schema.getName(), database::getDefaultSchemaName));
  }
}
