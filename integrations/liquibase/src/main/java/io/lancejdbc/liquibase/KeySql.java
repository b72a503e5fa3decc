package io.lancejdbc.liquibase;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Objects;
import java.util.stream.Stream;
import liquibase.database.Database;
import liquibase.database.jvm.JdbcConnection;
import liquibase.exception.UnexpectedLiquibaseException;
import liquibase.sql.Sql;
import liquibase.sqlgenerator.SqlGeneratorChain;
import liquibase.sqlgenerator.core.AddForeignKeyConstraintGenerator;
import liquibase.sqlgenerator.core.CreateIndexGeneratorPostgres;
import liquibase.sqlgenerator.core.DropIndexGenerator;
import liquibase.sqlgenerator.core.DropPrimaryKeyGenerator;
import liquibase.statement.core.AddForeignKeyConstraintStatement;
import liquibase.statement.core.CreateIndexStatement;
import liquibase.statement.core.DropIndexStatement;
import liquibase.statement.core.DropPrimaryKeyStatement;
import liquibase.structure.core.Index;

/** The statements about keys and indexes for which Liquibase knows no standard form. */
@SuppressWarnings("rawtypes")
public final class KeySql {
  private KeySql() {}

  /** Gives the default name for a table that does not exist yet, as when SQL is only printed. */
  private static String primaryKey(DropPrimaryKeyStatement statement, LanceDatabase database) {
    String table = statement.getTableName();
    if (database.getConnection() instanceof JdbcConnection) {
      String schema =
          Objects.requireNonNullElseGet(statement.getSchemaName(), database::getDefaultSchemaName);
      try (ResultSet key = database.jdbc().getMetaData().getPrimaryKeys(null, schema, table)) {
        if (key.next()) {
          return key.getString("PK_NAME");
        }
      } catch (SQLException e) {
        throw new UnexpectedLiquibaseException(e);
      }
    }
    return database.generatePrimaryKeyName(table);
  }

  /** Drops a primary key, whose name the changelog need not give. */
  public static final class DropPrimaryKey extends DropPrimaryKeyGenerator {
    @Override
    public int getPriority() {
      return PRIORITY_DATABASE;
    }

    @Override
    public boolean supports(DropPrimaryKeyStatement statement, Database database) {
      return database instanceof LanceDatabase;
    }

    @Override
    public Sql[] generateSql(
        DropPrimaryKeyStatement statement, Database database, SqlGeneratorChain chain) {
      String name =
          Objects.requireNonNullElseGet(
              statement.getConstraintName(), () -> primaryKey(statement, (LanceDatabase) database));
      return Sqls.of(
          "ALTER TABLE "
              + database.escapeTableName(null, statement.getSchemaName(), statement.getTableName())
              + " DROP CONSTRAINT "
              + database.escapeConstraintName(name),
          getAffectedPrimaryKey(statement));
    }
  }

  /** Adds a foreign key, which the present rows may be spared. */
  public static final class AddForeignKey extends AddForeignKeyConstraintGenerator {
    @Override
    public int getPriority() {
      return PRIORITY_DATABASE;
    }

    @Override
    public boolean supports(AddForeignKeyConstraintStatement statement, Database database) {
      return database instanceof LanceDatabase;
    }

    @Override
    public Sql[] generateSql(
        AddForeignKeyConstraintStatement statement, Database database, SqlGeneratorChain chain) {
      return Sqls.extended(
          super.generateSql(statement, database, chain),
          statement.shouldValidate() ? "" : " NOT VALID");
    }
  }

  /** Creates an index as in PostgreSQL, whose name has no schema. */
  public static final class CreateIndex extends CreateIndexGeneratorPostgres {
    @Override
    public int getPriority() {
      return PRIORITY_DATABASE;
    }

    @Override
    public boolean supports(CreateIndexStatement statement, Database database) {
      return database instanceof LanceDatabase;
    }

    @Override
    public Sql[] generateSql(
        CreateIndexStatement statement, Database database, SqlGeneratorChain chain) {
      // A second statement would cluster the table.
      return Stream.of(super.generateSql(statement, database, chain)).limit(1).toArray(Sql[]::new);
    }
  }

  /** Drops an index of its table, since another table may have one of that name. */
  public static final class DropIndex extends DropIndexGenerator {
    @Override
    public int getPriority() {
      return PRIORITY_DATABASE;
    }

    @Override
    public boolean supports(DropIndexStatement statement, Database database) {
      return database instanceof LanceDatabase;
    }

    @Override
    public Sql[] generateSql(
        DropIndexStatement statement, Database database, SqlGeneratorChain chain) {
      Sql[] plain = super.generateSql(statement, database, chain);
      if (plain.length == 0 || statement.getTableName() == null) {
        return plain;
      }
      return Sqls.of(
          "DROP INDEX "
              + database.escapeObjectName(statement.getIndexName(), Index.class)
              + " ON "
              + database.escapeTableName(
                  null, statement.getTableSchemaName(), statement.getTableName()),
          getAffectedIndex(statement));
    }
  }
}
