package io.lancejdbc.flyway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.MigrationVersion;
import org.flywaydb.core.api.configuration.FluentConfiguration;
import org.flywaydb.core.api.migration.Context;
import org.flywaydb.core.api.migration.JavaMigration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.context.ConfigurableApplicationContext;

@Tag("services")
final class MigrationTest extends InCatalog {
  private static final String HISTORY =
      "SELECT version, success FROM flyway_schema_history ORDER BY installed_rank";

  private FluentConfiguration shop() {
    return Flyway.configure().dataSource(url(), null, null).cleanDisabled(false);
  }

  private FluentConfiguration written() {
    return shop().locations("filesystem:" + folder.resolve("scripts"));
  }

  @Test
  void migratesValidatesAndCleans() throws SQLException {
    assertThat(shop().load().info().pending()).hasSize(3);
    assertThat(shop().load().migrate().migrationsExecuted).isEqualTo(3);
    assertThat(sql("TABLE totals ORDER BY total"))
        .isEqualTo("Ann's; first,10.00 Bo's; second,20.00");
    assertThat(shop().load().migrate().migrationsExecuted).isZero();
    shop().load().validate();
    assertThat(shop().load().info().applied())
        .hasSize(3)
        .allMatch(row -> row.getInstalledOn() != null);

    shop().load().clean();
    assertThat(objects()).isEmpty();
    assertThat(shop().load().migrate().migrationsExecuted).isEqualTo(3);
    assertThat(sql("SELECT min(id) FROM bill")).isEqualTo("100");
  }

  @Test
  void createsAndDropsSeveralSchemas() throws Exception {
    write(
        "V1__two.sql",
        "CREATE TABLE a (id INT PRIMARY KEY); CREATE TABLE app.eu.b (a INT REFERENCES app.a);"
            + "CREATE VIEW \"Audit\".v AS TABLE a");
    sql("CREATE SCHEMA audit; CREATE TABLE kept (a INT)");
    Flyway flyway = written().schemas("app", "app.eu", "Audit").load();
    flyway.migrate();
    assertThat(sql("SELECT type FROM app.flyway_schema_history ORDER BY installed_rank"))
        .isEqualTo("SCHEMA SQL");
    assertThat(objects()).isEqualTo("a b flyway_schema_history kept v");
    flyway.clean();
    assertThat(objects()).isEqualTo("kept");
    assertThat(sql("SHOW SCHEMAS")).contains("audit").doesNotContain("app");
  }

  @Test
  void aFailedMigrationOfRowsLeavesNoneAndIsRepaired() throws Exception {
    shop().target("1").load().migrate();
    sql("DROP TABLE flyway_schema_history");
    write("V2__rows.sql", "DELETE FROM customer WHERE id = 1; INSERT INTO bill VALUES (1, 2, -1)");
    assertThatThrownBy(() -> written().load().migrate()).hasMessageContaining("non-empty schema");
    written().load().baseline();
    assertThatThrownBy(() -> written().load().migrate()).hasMessageContaining("23514");
    assertThat(sql("SELECT count(*) FROM customer")).isEqualTo("2");
    assertThat(sql(HISTORY)).isEqualTo("1,true 2,false");

    // This fails only at the commit, when its row is in the history already.
    write("V2__rows.sql", "INSERT INTO bill VALUES (1, 9, 1)");
    written().load().repair();
    assertThatThrownBy(() -> written().load().migrate()).hasMessageContaining("23503");
    assertThat(sql(HISTORY)).isEqualTo("1,true");

    write("V2__rows.sql", "INSERT INTO bill VALUES (1, 2, 1)");
    written().load().migrate();
    write("V2__rows.sql", "INSERT INTO bill VALUES (1, 2, 1.0)");
    assertThat(written().load().validateWithResult().validationSuccessful).isFalse();
    written().load().repair();
    written().load().validate();
  }

  @Test
  void aDefinitionCommitsWhatCameBefore() throws Exception {
    write(
        "V1__mixed.sql",
        "CREATE TABLE t (a INT); INSERT INTO t VALUES (1); ALTER TABLE t ADD b INT;"
            + "INSERT INTO t VALUES (2, 2); DELETE FROM missing");
    assertThatThrownBy(() -> written().load().migrate()).hasMessageContaining("42P01");
    assertThat(sql("TABLE t")).isEqualTo("1,null");
    assertThat(sql(HISTORY)).isEqualTo("1,false");
  }

  @Test
  void runsJavaMigrationsAndChangedRepeatableOnes() throws Exception {
    write("R__count.sql", "INSERT INTO c VALUES (${n})");
    written().placeholders(Map.of("n", "1")).javaMigrations(new Define()).load().migrate();
    FluentConfiguration second = written().placeholders(Map.of("n", "2"));
    second.javaMigrations(new Define()).load().migrate();
    assertThatThrownBy(() -> second.javaMigrations(new Define(), new Fail()).load().migrate())
        .hasRootCauseMessage("given up");
    assertThat(sql("TABLE c ORDER BY a")).isEqualTo("0 1 2");
  }

  @Test
  void runsAtEachStartOfSpringBoot() throws SQLException {
    sql("CREATE SCHEMA opened; CREATE TABLE opened.log (n INT)");
    for (int start = 1; start <= 2; start++) {
      try (ConfigurableApplicationContext application = boot("spring.flyway.default-schema=app")) {
        assertThat(pooled(application, "SELECT total FROM app.big")).isEqualTo("20.00");
        assertThat(pooled(application, "SELECT count(*) FROM opened.log")).isEqualTo("" + start);
      }
    }
  }

  abstract static class Versioned implements JavaMigration {
    private final String version;

    Versioned(String version) {
      this.version = version;
    }

    @Override
    public MigrationVersion getVersion() {
      return MigrationVersion.fromVersion(version);
    }

    @Override
    public String getDescription() {
      return "java";
    }

    @Override
    public Integer getChecksum() {
      return null;
    }

    @Override
    public boolean canExecuteInTransaction() {
      return true;
    }
  }

  static final class Define extends Versioned {
    Define() {
      super("1");
    }

    @Override
    public void migrate(Context context) throws SQLException {
      try (Statement plain = context.getConnection().createStatement();
          PreparedStatement prepared =
              context.getConnection().prepareStatement("CREATE TABLE b (a INT)")) {
        plain.execute("CREATE TABLE a (a INT)");
        prepared.execute();
        sql(plain.getConnection(), "DROP TABLE b");
        plain.addBatch("CREATE TABLE c (a INT)");
        plain.addBatch("INSERT INTO c VALUES (0)");
        plain.executeBatch();
      }
    }
  }

  static final class Fail extends Versioned {
    Fail() {
      super("2");
    }

    @Override
    public void migrate(Context context) throws SQLException {
      sql(context.getConnection(), "DELETE FROM c");
      throw new IllegalStateException("given up");
    }
  }
}
