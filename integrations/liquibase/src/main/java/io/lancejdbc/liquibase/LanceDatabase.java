package io.lancejdbc.liquibase;

import io.lancejdbc.LanceDriver;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import liquibase.CatalogAndSchema;
import liquibase.Scope;
import liquibase.database.AbstractJdbcDatabase;
import liquibase.database.DatabaseConnection;
import liquibase.database.LiquibaseTableNamesFactory;
import liquibase.database.jvm.JdbcConnection;
import liquibase.exception.DatabaseException;
import liquibase.exception.LiquibaseException;
import liquibase.exception.UnexpectedLiquibaseException;
import liquibase.executor.Executor;
import liquibase.executor.ExecutorService;
import liquibase.snapshot.DatabaseSnapshot;
import liquibase.snapshot.SnapshotControl;
import liquibase.snapshot.SnapshotGeneratorFactory;
import liquibase.statement.core.RawParameterizedSqlStatement;
import liquibase.structure.DatabaseObject;
import liquibase.structure.core.Sequence;
import liquibase.structure.core.Table;
import liquibase.structure.core.View;
import org.jspecify.annotations.Nullable;

/**
 * What a Lance catalog can do, and how its names are written. It has JDBC catalogs as far as
 * Liquibase knows, which would otherwise take all schemas for one.
 */
public final class LanceDatabase extends AbstractJdbcDatabase {
  private static final String PRODUCT = "Lance";
  private static final String NO_SUCH_SCHEMA = "3F000";

  private @Nullable String schemaBefore;

  public LanceDatabase() {
    setCurrentDateTimeFunction("now()");
    sequenceNextValueFunction = "NEXT VALUE FOR %s";
    sequenceCurrentValueFunction = "currval('%s')";
  }

  @Override
  public String getShortName() {
    return "lance";
  }

  @Override
  protected String getDefaultDatabaseProductName() {
    return PRODUCT;
  }

  @Override
  public int getPriority() {
    return PRIORITY_DATABASE;
  }

  @Override
  public boolean isCorrectDatabaseImplementation(DatabaseConnection connection)
      throws DatabaseException {
    return PRODUCT.equals(connection.getDatabaseProductName());
  }

  @Override
  public @Nullable String getDefaultDriver(String url) {
    return url.startsWith(LanceDriver.URL_PREFIX) ? LanceDriver.class.getName() : null;
  }

  @Override
  public @Nullable Integer getDefaultPort() {
    return null;
  }

  @Override
  public boolean requiresUsername() {
    return false;
  }

  @Override
  public boolean requiresPassword() {
    return false;
  }

  /** Makes Liquibase open a transaction for each changeset. {@link LanceExecutor} leaves it. */
  @Override
  public boolean supportsDDLInTransaction() {
    try {
      return !(getConnection() instanceof JdbcConnection)
          || jdbc().getMetaData().supportsDataManipulationTransactionsOnly();
    } catch (SQLException e) {
      throw new UnexpectedLiquibaseException(e);
    }
  }

  @Override
  public boolean supportsTablespaces() {
    return false;
  }

  @Override
  public boolean supportsInitiallyDeferrableColumns() {
    return true;
  }

  @Override
  public boolean supportsDropTableCascadeConstraints() {
    return true;
  }

  @Override
  public boolean supportsCreateIfNotExists(Class<? extends DatabaseObject> type) {
    return type == Table.class;
  }

  @Override
  public CatalogAndSchema.CatalogAndSchemaCase getSchemaAndCatalogCase() {
    return CatalogAndSchema.CatalogAndSchemaCase.ORIGINAL_CASE;
  }

  /** A quoted name is found in any case too, so quotes can only help. */
  @Override
  protected boolean mustQuoteObjectName(String name, Class<? extends DatabaseObject> type) {
    return true;
  }

  @Override
  public String generatePrimaryKeyName(String table) {
    return table + "_pkey";
  }

  @Override
  public String getAutoIncrementClause(
      @Nullable BigInteger start,
      @Nullable BigInteger increment,
      @Nullable String generation,
      @Nullable Boolean defaultOnNull) {
    String options =
        (start == null ? "" : " START WITH " + start)
            + (increment == null ? "" : " INCREMENT BY " + increment);
    return "GENERATED "
        + (generation == null || generation.isBlank() ? "BY DEFAULT" : generation)
        + " AS IDENTITY"
        + (options.isEmpty() ? "" : " (" + options.strip() + ")");
  }

  @Override
  protected @Nullable String getConnectionSchemaName() {
    if (!(getConnection() instanceof JdbcConnection)) {
      return super.getConnectionSchemaName();
    }
    try {
      return jdbc().getSchema();
    } catch (SQLException e) {
      throw new UnexpectedLiquibaseException(e);
    }
  }

  /** Drops with CASCADE, since Liquibase cannot tell what depends on what. */
  @Override
  public void dropDatabaseObjects(CatalogAndSchema schema, @Nullable SnapshotControl control)
      throws LiquibaseException {
    SnapshotControl wanted = control == null ? new SnapshotControl(this) : control;
    commit();
    DatabaseSnapshot snapshot =
        SnapshotGeneratorFactory.getInstance().createSnapshot(schema, this, wanted);
    for (Class<? extends DatabaseObject> type : List.of(View.class, Table.class, Sequence.class)) {
      for (DatabaseObject object : snapshot.get(type)) {
        // A snapshot also has the tables of other schemas that foreign keys name.
        if (object.getSchema().toCatalogAndSchema().equals(schema, this)
            && !isLiquibaseObject(object)) {
          String name =
              escapeObjectName(null, object.getSchema().getName(), object.getName(), type);
          String sql = "DROP " + type.getSimpleName() + " IF EXISTS " + name + " CASCADE";
          executor().execute(new RawParameterizedSqlStatement(sql));
        }
      }
    }
    Scope.getCurrentScope().getSingleton(LiquibaseTableNamesFactory.class).destroy(this);
    commit();
  }

  /** Lets the plain SQL of a changeset count from the default schema, once that exists. */
  void useDefaultSchema() {
    try {
      String current = jdbc().getSchema();
      jdbc().setSchema(getDefaultSchemaName());
      schemaBefore = Objects.requireNonNullElse(schemaBefore, current);
    } catch (SQLException e) {
      if (!NO_SUCH_SCHEMA.equals(e.getSQLState())) {
        throw new UnexpectedLiquibaseException(e);
      }
    }
  }

  /** Gives a pool its connection back as it was. */
  @Override
  public void close() throws DatabaseException {
    try {
      if (schemaBefore != null && !jdbc().isClosed()) {
        jdbc().setSchema(schemaBefore);
      }
    } catch (SQLException e) {
      throw new DatabaseException(e);
    } finally {
      super.close();
    }
  }

  Executor executor() {
    return Scope.getCurrentScope().getSingleton(ExecutorService.class).getExecutor("jdbc", this);
  }

  Connection jdbc() {
    return ((JdbcConnection) getConnection()).getUnderlyingConnection();
  }
}
