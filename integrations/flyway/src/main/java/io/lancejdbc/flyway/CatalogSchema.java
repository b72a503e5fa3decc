package io.lancejdbc.flyway;

import java.sql.SQLException;
import java.util.List;
import org.flywaydb.core.internal.database.base.Schema;
import org.flywaydb.core.internal.jdbc.JdbcTemplate;
import org.jspecify.annotations.Nullable;

/** A schema by its JDBC name, in which dots join the levels. */
final class CatalogSchema extends Schema<CatalogDatabase, CatalogTable> {
  private static final String TABLES =
      "SELECT table_name FROM information_schema.tables WHERE table_schema = ? AND table_type = ";
  private static final String SEQUENCES =
      "SELECT sequence_name FROM information_schema.sequences WHERE sequence_schema = ?";

  CatalogSchema(JdbcTemplate jdbc, CatalogDatabase database, String name) {
    super(jdbc, database, name);
  }

  @Override
  protected boolean doExists() throws SQLException {
    return storedName() != null;
  }

  @Override
  protected boolean doEmpty() throws SQLException {
    return tables().isEmpty() && views().isEmpty() && names(SEQUENCES).isEmpty();
  }

  @Override
  protected void doCreate() throws SQLException {
    jdbcTemplate.execute("CREATE SCHEMA " + levels());
  }

  @Override
  protected void doDrop() throws SQLException {
    jdbcTemplate.execute("DROP SCHEMA " + levels() + " CASCADE");
  }

  @Override
  protected void doClean() throws SQLException {
    drop("VIEW", views());
    drop("TABLE", tables());
    drop("SEQUENCE", names(SEQUENCES));
  }

  @Override
  protected CatalogTable[] doAllTables() throws SQLException {
    return tables().stream().map(this::getTable).toArray(CatalogTable[]::new);
  }

  @Override
  public CatalogTable getTable(String table) {
    return new CatalogTable(jdbcTemplate, database, this, table);
  }

  List<String> tables() throws SQLException {
    return names(TABLES + "'BASE TABLE'");
  }

  private List<String> views() throws SQLException {
    return names(TABLES + "'VIEW'");
  }

  /** An earlier drop may have taken an object along. */
  private void drop(String kind, List<String> objects) throws SQLException {
    for (String object : objects) {
      jdbcTemplate.execute(
          "DROP " + kind + " IF EXISTS " + database.quote(name, object) + " CASCADE");
    }
  }

  private List<String> names(String query) throws SQLException {
    String stored = storedName();
    return stored == null ? List.of() : jdbcTemplate.queryForStringList(query, stored);
  }

  /** Finds the schema as SQL does: by its exact name, or else in any case. */
  private @Nullable String storedName() throws SQLException {
    return jdbcTemplate.queryForString(
        """
        SELECT schema_name FROM information_schema.schemata
        WHERE lower(schema_name) = lower(?) ORDER BY schema_name <> ?
        """,
        name,
        name);
  }

  private String levels() {
    return database.quote(name.split("\\.", -1));
  }
}
