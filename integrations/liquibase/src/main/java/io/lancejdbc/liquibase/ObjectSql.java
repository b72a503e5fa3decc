package io.lancejdbc.liquibase;

import java.math.BigInteger;
import java.util.Objects;
import liquibase.database.Database;
import liquibase.sql.Sql;
import liquibase.sqlgenerator.SqlGeneratorChain;
import liquibase.sqlgenerator.core.AlterSequenceGenerator;
import liquibase.sqlgenerator.core.CreateSequenceGenerator;
import liquibase.sqlgenerator.core.RenameViewGenerator;
import liquibase.sqlgenerator.core.SetViewRemarksGenerator;
import liquibase.statement.core.AlterSequenceStatement;
import liquibase.statement.core.CreateSequenceStatement;
import liquibase.statement.core.RenameViewStatement;
import liquibase.statement.core.SetViewRemarksStatement;
import liquibase.structure.core.View;
import org.jspecify.annotations.Nullable;

/** The statements about views and sequences for which Liquibase knows no standard form. */
@SuppressWarnings("rawtypes")
public final class ObjectSql {
  private ObjectSql() {}

  private static String cache(@Nullable BigInteger size) {
    return size == null ? "" : " CACHE " + size.max(BigInteger.ONE);
  }

  /** Renames a view. */
  public static final class RenameView extends RenameViewGenerator {
    @Override
    public int getPriority() {
      return PRIORITY_DATABASE;
    }

    @Override
    public boolean supports(RenameViewStatement statement, Database database) {
      return database instanceof LanceDatabase;
    }

    @Override
    public Sql[] generateSql(
        RenameViewStatement statement, Database database, SqlGeneratorChain chain) {
      return Sqls.of(
          "ALTER VIEW "
              + database.escapeViewName(null, statement.getSchemaName(), statement.getOldViewName())
              + " RENAME TO "
              + database.escapeObjectName(statement.getNewViewName(), View.class),
          getAffectedOldView(statement),
          getAffectedNewView(statement));
    }
  }

  /** Sets a view's comment. */
  public static final class ViewRemarks extends SetViewRemarksGenerator {
    @Override
    public int getPriority() {
      return PRIORITY_DATABASE;
    }

    @Override
    public boolean supports(SetViewRemarksStatement statement, Database database) {
      return database instanceof LanceDatabase;
    }

    @Override
    public Sql[] generateSql(
        SetViewRemarksStatement statement, Database database, SqlGeneratorChain chain) {
      String remarks =
          database.escapeStringForDatabase(Objects.requireNonNullElse(statement.getRemarks(), ""));
      return Sqls.of(
          "COMMENT ON VIEW "
              + database.escapeViewName(null, statement.getSchemaName(), statement.getViewName())
              + " IS '"
              + remarks
              + "'");
    }
  }

  /** Creates a sequence with its cache. */
  public static final class CreateSequence extends CreateSequenceGenerator {
    @Override
    public int getPriority() {
      return PRIORITY_DATABASE;
    }

    @Override
    public boolean supports(CreateSequenceStatement statement, Database database) {
      return database instanceof LanceDatabase;
    }

    @Override
    public Sql[] generateSql(
        CreateSequenceStatement statement, Database database, SqlGeneratorChain chain) {
      return Sqls.extended(
          super.generateSql(statement, database, chain), cache(statement.getCacheSize()));
    }
  }

  /** Alters a sequence, also its cache and whether it cycles. */
  public static final class AlterSequence extends AlterSequenceGenerator {
    @Override
    public int getPriority() {
      return PRIORITY_DATABASE;
    }

    @Override
    public boolean supports(AlterSequenceStatement statement, Database database) {
      return database instanceof LanceDatabase;
    }

    @Override
    public Sql[] generateSql(
        AlterSequenceStatement statement, Database database, SqlGeneratorChain chain) {
      String cycle =
          statement.getCycle() == null ? "" : statement.getCycle() ? " CYCLE" : " NO CYCLE";
      return Sqls.extended(
          super.generateSql(statement, database, chain), cache(statement.getCacheSize()) + cycle);
    }
  }
}
