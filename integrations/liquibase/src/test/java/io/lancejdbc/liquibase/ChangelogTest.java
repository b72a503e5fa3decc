package io.lancejdbc.liquibase;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import liquibase.Scope;
import liquibase.command.CommandScope;
import liquibase.exception.LiquibaseException;
import liquibase.resource.DirectoryResourceAccessor;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.context.ConfigurableApplicationContext;

@Tag("services")
final class ChangelogTest extends InCatalog {
  static final String MASTER = "db/changelog/db.changelog-master.yaml";
  private static final String COLUMNS =
      """
      SELECT table_name, column_name, data_type, is_nullable, is_identity, column_comment, lower(column_default)
      FROM information_schema.columns WHERE table_schema = 'main' AND table_name NOT ILIKE 'databasechange%'
      ORDER BY table_name, ordinal_position
      """;

  /** Runs a command of Liquibase's, and returns what it prints. */
  static String run(String url, String command, String... arguments) throws LiquibaseException {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    CommandScope scope = new CommandScope(command).addArgumentValue("url", url).setOutput(output);
    for (int i = 0; i < arguments.length; i += 2) {
      scope.addArgumentValue(arguments[i], arguments[i + 1]);
    }
    scope.execute();
    return output.toString(StandardCharsets.UTF_8);
  }

  private void update(String url, String file) throws Exception {
    Scope.child(
        Scope.Attr.resourceAccessor,
        new DirectoryResourceAccessor(folder.resolve("scripts")),
        () -> run(url, "update", "changelogFile", file));
  }

  @Test
  void updatesRollsBackAndDropsAll() throws Exception {
    assertThat(run(url(), "status", "changelogFile", MASTER)).contains("7 changesets have not");
    run(url(), "update", "changelogFile", MASTER);
    assertThat(
            sql(
                "SELECT id, name, taste, active, saying, born, joined, rank FROM \"user\" ORDER BY"
                    + " id"))
        .isEqualTo(
            "10,Ann,[1.0, 0.0, 0.0],true,it's fine,1990-03-04,2020-01-02 03:04:05,4"
                + " 15,Bo's,null,false,it's fine,1970-01-01,2021-01-02 03:04:05,3");
    assertThat(sql("TABLE bill ORDER BY id")).isEqualTo("100,10,20.00 101,15,1.50");
    assertThat(sql("TABLE tag ORDER BY code"))
        .isEqualTo("1,first,100 3,it's third,null 4,new,null");
    assertThat(sql("SELECT increment, cycle_option FROM information_schema.sequences"))
        .isEqualTo("2,YES");
    run(url(), "update", "changelogFile", MASTER);
    assertThat(run(url(), "status", "changelogFile", MASTER)).contains("up to date");
    run(url(), "tag", "tag", "all");
    assertThat(sql("SELECT id FROM databasechangelog WHERE tag = 'all'")).isEqualTo("index");

    run(url(), "rollback", "changelogFile", MASTER, "tag", "shop");
    assertThat(objects())
        .isEqualTo("DATABASECHANGELOG DATABASECHANGELOGLOCK big order ticket totals user");
    assertThat(sql("SELECT motto FROM \"user\" WHERE id = 10")).isEqualTo("it's fine");

    sql("CREATE SCHEMA other; CREATE TABLE other.kept (id BIGINT PRIMARY KEY)");
    sql("ALTER TABLE \"order\" ADD kept BIGINT REFERENCES other.kept");
    run(url(), "dropAll");
    assertThat(objects()).isEqualTo("kept");
  }

  @Test
  void aGeneratedChangelogMakesTheSameSchema() throws Exception {
    run(url(), "update", "changelogFile", MASTER);
    sql(
        "DROP VIEW totals CASCADE; CREATE VIEW totals AS SELECT total FROM bill; DROP INDEX"
            + " by_taste");
    assertThat(run(url(), "snapshot"))
        .contains("order_user", "by_user", "same", "number", "totals");
    write("generated.xml", run(url(), "generateChangelog"));
    String copy = "jdbc:lance:" + folder.resolve("copy") + "?create=true";
    update(copy, "generated.xml");
    try (Connection other = DriverManager.getConnection(copy)) {
      assertThat(sql(other, COLUMNS)).isEqualTo(sql(COLUMNS));
      assertThat(
              run(copy, "diff", "referenceUrl", url())
                  .lines()
                  .filter(line -> line.contains("(s):")))
          .isNotEmpty()
          .allMatch(line -> line.endsWith("NONE"));
      sql(other, "ALTER TABLE \"user\" DROP CONSTRAINT same");
    }
    assertThat(run(copy, "diff", "referenceUrl", url()))
        .containsPattern("Missing Unique Constraint\\(s\\): \\s+same");
  }

  @Test
  void knowsTheTypesOfChangelogs() throws Exception {
    List<String> pairs =
        """
        int(11)=INTEGER; int unsigned=BIGINT; tinyint(1)=TINYINT; mediumint=INTEGER; int2=SMALLINT
        int8=BIGINT; serial=INTEGER; bigserial=BIGINT; java.sql.Types.BIGINT=BIGINT; bit=BOOLEAN
        boolean=BOOLEAN; float=DOUBLE; float(10)=REAL; real=REAL; double precision=DOUBLE
        number(5)=DECIMAL(5,0); numeric(9, 2)=DECIMAL(9,2); currency=DECIMAL(19,4); char(2)=VARCHAR(2)
        nvarchar(max)=VARCHAR; varchar2(9 CHAR)=VARCHAR(9); character varying(7)=VARCHAR(7)
        java.sql.Types.VARCHAR(5)=VARCHAR(5); nchar(3)=VARCHAR(3); clob=VARCHAR; longtext=VARCHAR
        xml=VARCHAR; blob=BLOB; longblob=BLOB; varbinary(8)=VARBINARY(8); bytea=VARBINARY; uuid=UUID
        date=DATE; time=TIME(6); time(3)=TIME(3); datetime=TIMESTAMP(6); datetime(3)=TIMESTAMP(3)
        timestamp without time zone=TIMESTAMP(6); timestamp(3) with time zone=TIMESTAMPTZ(3)
        timestamptz=TIMESTAMPTZ(6); java.sql.Types.TIMESTAMP_WITH_TIMEZONE=TIMESTAMPTZ(6); jsonb=JSON
        vector(4)=VECTOR(4); halfvec(4)=VECTOR(4, HALF); text[]=VARCHAR[]; vector(2)[]=VECTOR(2)[]
        decimal(5,1)[]=DECIMAL(5,1)[]; struct(a int, b varchar(3))=STRUCT(a INTEGER, b VARCHAR(3))
        """
            .lines()
            .flatMap(line -> Stream.of(line.split("; ")))
            .toList();
    StringBuilder columns = new StringBuilder();
    for (int i = 0; i < pairs.size(); i++) {
      columns.append("column: {name: c" + i + ", type: '" + pairs.get(i).split("=")[0] + "'}, ");
    }
    write(
        "types.yaml",
        "databaseChangeLog: [changeSet: {id: 1, author: a, changes: [createTable: {tableName: t,"
            + " columns: ["
            + columns
            + "column: {name: id, type: serial, autoIncrement: true}]}]}]");
    update(url(), "types.yaml");
    String types =
        "SELECT data_type FROM information_schema.columns WHERE table_name = 't' ORDER BY"
            + " ordinal_position";
    assertThat(sql(types))
        .isEqualTo(
            pairs.stream()
                .map(pair -> pair.split("=")[1])
                .collect(Collectors.joining(" ", "", " INTEGER")));

    String expected = sql(types);
    write("generated.xml", run(url(), "generateChangelog"));
    run(url(), "dropAll");
    update(url(), "generated.xml");
    assertThat(sql(types)).isEqualTo(expected);
  }

  @Test
  void aFailedChangesetOfRowsLeavesNone() throws Exception {
    write(
        "rows.sql",
        """
        --liquibase formatted sql
        --changeset a:1
        CREATE TABLE a (n INT PRIMARY KEY);
        INSERT INTO a VALUES (1);
        CREATE TABLE b (n INT);
        --changeset a:2
        INSERT INTO b VALUES (1);
        INSERT INTO a VALUES (1);
        """);
    assertThatThrownBy(() -> update(url(), "rows.sql")).hasMessageContaining("two rows");
    assertThat(sql("SELECT count(*) FROM b")).isEqualTo("0");
    assertThat(sql("SELECT c.id, locked FROM databasechangelog c, databasechangeloglock"))
        .isEqualTo("1,false");
  }

  @Test
  void printsSqlThatMakesTheSchema() throws Exception {
    write("one.sql", "--liquibase formatted sql\n--changeset a:1\nCREATE TABLE a (n INT);");
    String script =
        Scope.child(
            Map.of(
                Scope.Attr.resourceAccessor.name(),
                new DirectoryResourceAccessor(folder.resolve("scripts"))),
            () -> run(url(), "updateSql", "changelogFile", "one.sql"));
    assertThat(objects()).isEmpty();
    sql(script);
    assertThat(objects()).isEqualTo("DATABASECHANGELOG DATABASECHANGELOGLOCK a");
  }

  @Test
  void runsAtEachStartOfSpringBoot() throws SQLException {
    sql("CREATE SCHEMA app; CREATE SCHEMA opened; CREATE TABLE opened.log (n INT)");
    for (int start = 1; start <= 3; start++) {
      try (ConfigurableApplicationContext application =
          boot(
              "spring.liquibase.default-schema=app",
              "spring.liquibase.drop-first=" + (start == 3))) {
        assertThat(pooled(application, "SELECT total FROM app.large")).isEqualTo("20.00");
        assertThat(pooled(application, "SELECT count(*) FROM opened.log")).isEqualTo("" + start);
      }
    }
  }
}
