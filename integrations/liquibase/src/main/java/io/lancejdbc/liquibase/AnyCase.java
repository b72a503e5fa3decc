package io.lancejdbc.liquibase;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import liquibase.database.Database;
import liquibase.exception.DatabaseException;
import liquibase.snapshot.DatabaseSnapshot;
import liquibase.snapshot.InvalidExampleException;
import liquibase.snapshot.SnapshotGenerator;
import liquibase.snapshot.jvm.ForeignKeySnapshotGenerator;
import liquibase.snapshot.jvm.IndexSnapshotGenerator;
import liquibase.snapshot.jvm.PrimaryKeySnapshotGenerator;
import liquibase.snapshot.jvm.TableSnapshotGenerator;
import liquibase.snapshot.jvm.ViewSnapshotGenerator;
import liquibase.structure.DatabaseObject;
import liquibase.structure.core.ForeignKey;
import liquibase.structure.core.Index;
import liquibase.structure.core.PrimaryKey;
import liquibase.structure.core.Relation;
import org.jspecify.annotations.Nullable;

/** Lets preconditions name a table in any case, as SQL does and JDBC's metadata does not. */
@SuppressWarnings({"rawtypes", "unchecked"})
public final class AnyCase {
  private AnyCase() {}

  private static void respell(@Nullable Relation table, DatabaseSnapshot snapshot)
      throws DatabaseException {
    // Only a test for existence expects that an object may be missing.
    if (table == null
        || table.getName() == null
        || snapshot.getSnapshotControl().isWarnIfObjectNotFound()) {
      return;
    }
    LanceDatabase database = (LanceDatabase) snapshot.getDatabase();
    String schema = database.getJdbcSchemaName(table.getSchema());
    List<String> names = new ArrayList<>();
    try (ResultSet all =
        database
            .jdbc()
            .getMetaData()
            .getTables(
                null,
                Objects.requireNonNullElseGet(schema, database::getDefaultSchemaName),
                null,
                null)) {
      while (all.next()) {
        names.add(all.getString("TABLE_NAME"));
      }
    } catch (SQLException e) {
      throw new DatabaseException(e);
    }
    names.removeIf(name -> !name.equalsIgnoreCase(table.getName()));
    if (names.size() == 1) {
      table.setName(names.get(0));
    }
  }

  /** Finds a table. */
  public static final class Tables extends TableSnapshotGenerator {
    @Override
    public int getPriority(Class<? extends DatabaseObject> type, Database database) {
      return database instanceof LanceDatabase ? super.getPriority(type, database) : PRIORITY_NONE;
    }

    @Override
    public Class<? extends SnapshotGenerator>[] replaces() {
      return new Class[] {TableSnapshotGenerator.class};
    }

    @Override
    protected DatabaseObject snapshotObject(DatabaseObject example, DatabaseSnapshot snapshot)
        throws DatabaseException {
      respell((Relation) example, snapshot);
      return super.snapshotObject(example, snapshot);
    }
  }

  /** Finds a view. */
  public static final class Views extends ViewSnapshotGenerator {
    @Override
    public int getPriority(Class<? extends DatabaseObject> type, Database database) {
      return database instanceof LanceDatabase ? super.getPriority(type, database) : PRIORITY_NONE;
    }

    @Override
    public Class<? extends SnapshotGenerator>[] replaces() {
      return new Class[] {ViewSnapshotGenerator.class};
    }

    @Override
    protected DatabaseObject snapshotObject(DatabaseObject example, DatabaseSnapshot snapshot)
        throws DatabaseException {
      respell((Relation) example, snapshot);
      return super.snapshotObject(example, snapshot);
    }
  }

  /** Finds a table's primary key. */
  public static final class PrimaryKeys extends PrimaryKeySnapshotGenerator {
    @Override
    public int getPriority(Class<? extends DatabaseObject> type, Database database) {
      return database instanceof LanceDatabase ? super.getPriority(type, database) : PRIORITY_NONE;
    }

    @Override
    public Class<? extends SnapshotGenerator>[] replaces() {
      return new Class[] {PrimaryKeySnapshotGenerator.class};
    }

    @Override
    protected DatabaseObject snapshotObject(DatabaseObject example, DatabaseSnapshot snapshot)
        throws DatabaseException, InvalidExampleException {
      respell(((PrimaryKey) example).getTable(), snapshot);
      return super.snapshotObject(example, snapshot);
    }
  }

  /** Finds a table's foreign key. */
  public static final class ForeignKeys extends ForeignKeySnapshotGenerator {
    @Override
    public int getPriority(Class<? extends DatabaseObject> type, Database database) {
      return database instanceof LanceDatabase ? super.getPriority(type, database) : PRIORITY_NONE;
    }

    @Override
    public Class<? extends SnapshotGenerator>[] replaces() {
      return new Class[] {ForeignKeySnapshotGenerator.class};
    }

    @Override
    protected DatabaseObject snapshotObject(DatabaseObject example, DatabaseSnapshot snapshot)
        throws DatabaseException, InvalidExampleException {
      respell(((ForeignKey) example).getForeignKeyTable(), snapshot);
      return super.snapshotObject(example, snapshot);
    }
  }

  /** Finds a table's index. */
  public static final class Indexes extends IndexSnapshotGenerator {
    @Override
    public int getPriority(Class<? extends DatabaseObject> type, Database database) {
      return database instanceof LanceDatabase ? super.getPriority(type, database) : PRIORITY_NONE;
    }

    @Override
    public Class<? extends SnapshotGenerator>[] replaces() {
      return new Class[] {IndexSnapshotGenerator.class};
    }

    @Override
    protected DatabaseObject snapshotObject(DatabaseObject example, DatabaseSnapshot snapshot)
        throws DatabaseException, InvalidExampleException {
      respell(((Index) example).getRelation(), snapshot);
      return super.snapshotObject(example, snapshot);
    }
  }
}
