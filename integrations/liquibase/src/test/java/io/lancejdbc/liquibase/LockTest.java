package io.lancejdbc.liquibase;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.DriverManager;
import java.sql.SQLException;
import liquibase.database.Database;
import liquibase.database.DatabaseFactory;
import liquibase.database.jvm.JdbcConnection;
import liquibase.exception.DatabaseException;
import liquibase.lockservice.LockService;
import liquibase.lockservice.LockServiceFactory;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("services")
final class LockTest extends InCatalog {
  @Test
  void processesThatStartAtOnceApplyEachChangesetOnce() throws Exception {
    race(Racer.class, ChangelogTest.MASTER);
    assertThat(sql("SELECT count(*), count(DISTINCT id) FROM databasechangelog")).isEqualTo("7,7");
    assertThat(sql("SELECT count(*) FROM bill")).isEqualTo("2");
  }

  @Test
  void theLockEndsWithItsProcess() throws Exception {
    Process holder = start(Holder.class, "");
    try (Database database = open(url())) {
      LockService lock = LockServiceFactory.getInstance().getLockService(database);
      await(holder, "locked");
      assertThat(lock.acquireLock()).isFalse();
      holder.destroyForcibly().waitFor();
      assertThat(sql("SELECT locked FROM databasechangeloglock")).isEqualTo("true");
      assertThat(lock.acquireLock()).isTrue();
      lock.releaseLock();
      assertThat(lock.listLocks()).isEmpty();
    } finally {
      holder.destroyForcibly();
    }
  }

  private static Database open(String url) throws DatabaseException, SQLException {
    return DatabaseFactory.getInstance()
        .findCorrectDatabaseImplementation(new JdbcConnection(DriverManager.getConnection(url)));
  }

  static final class Racer {
    public static void main(String[] arguments) throws Exception {
      ChangelogTest.run("jdbc:lance:", "status", "changelogFile", arguments[1]);
      System.out.println("ready");
      System.in.readAllBytes();
      ChangelogTest.run(arguments[0], "update", "changelogFile", arguments[1]);
      System.out.println("done");
    }
  }

  static final class Holder {
    public static void main(String[] arguments) throws Exception {
      try (Database database = open(arguments[0])) {
        LockServiceFactory.getInstance().getLockService(database).waitForLock();
        System.out.println("locked");
        System.in.readAllBytes();
      }
    }
  }
}
