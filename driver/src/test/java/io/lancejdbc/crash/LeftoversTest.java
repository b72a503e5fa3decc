package io.lancejdbc.crash;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.Sql;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LeftoversTest {
  @Test
  void theStagingFolderOfAnEarlierProcessWithThisIdIsRemoved(@TempDir Path catalog)
      throws Exception {
    String name = ".staging-" + ProcessHandle.current().pid() + "-1-" + new UUID(0, 0);
    Path left = Files.createDirectory(catalog.resolve(name));
    Files.write(left.resolve("lock"), new byte[2]);
    try (Connection connection = Sql.connect(catalog)) {
      Sql.execute(connection, "CREATE TABLE t (i INTEGER)");
    }

    assertThat(left).doesNotExist();
  }
}
