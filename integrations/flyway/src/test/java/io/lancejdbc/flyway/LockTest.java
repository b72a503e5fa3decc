package io.lancejdbc.flyway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Scanner;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.callback.BaseCallback;
import org.flywaydb.core.api.callback.Context;
import org.flywaydb.core.api.callback.Event;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("services")
final class LockTest extends InCatalog {
  @Test
  void processesThatStartAtOnceApplyEachMigrationOnce() throws Exception {
    race(Racer.class, "app");
    assertThat(
            sql(
                "SELECT count(*), count(DISTINCT script) FROM app.flyway_schema_history WHERE type"
                    + " = 'SQL'"))
        .isEqualTo("3,3");
    assertThat(sql("SELECT count(*) FROM app.bill")).isEqualTo("2");
  }

  @Test
  void theLockEndsWithItsProcess() throws Exception {
    Flyway flyway = Flyway.configure().dataSource(url(), null, null).lockRetryCount(1).load();
    Process holder = start(Holder.class, "");
    try {
      await(holder, "locked");
      assertThatThrownBy(flyway::migrate).hasMessageContaining("Unable to lock");
    } finally {
      holder.destroyForcibly().waitFor();
    }
    assertThat(flyway.migrate().migrationsExecuted).isEqualTo(3);
  }

  static final class Racer {
    public static void main(String[] arguments) throws IOException {
      Flyway flyway =
          Flyway.configure()
              .dataSource(arguments[0], null, null)
              .schemas(arguments[1])
              .lockRetryCount(-1)
              .load();
      flyway.info();
      System.out.println("ready");
      System.in.readAllBytes();
      flyway.migrate();
      System.out.println("done");
    }
  }

  static final class Holder extends BaseCallback {
    public static void main(String[] arguments) {
      Flyway.configure()
          .dataSource(arguments[0], null, null)
          .callbacks(new Holder())
          .load()
          .migrate();
    }

    @Override
    public void handle(Event event, Context context) {
      if (event == Event.BEFORE_EACH_MIGRATE) {
        System.out.println("locked");
        new Scanner(System.in, StandardCharsets.UTF_8).hasNext();
      }
    }
  }
}
