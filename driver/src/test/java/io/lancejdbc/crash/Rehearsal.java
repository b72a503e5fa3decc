package io.lancejdbc.crash;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.FolderContents;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** An undisturbed run of the script, with the catalog's files and contents before each step. */
final class Rehearsal {
  /** So many steps run after a disturbed one, to show that its leftovers block nothing. */
  private static final int FOLLOWING_STEPS = 2;

  private final Path folder;
  private final List<Step> steps;
  private final List<List<String>> contents = new ArrayList<>();

  Rehearsal(Path folder, Random random) throws IOException, SQLException {
    this.folder = folder;
    this.steps = Step.script(random);
    Path catalog = folder.resolve("catalog");
    try (Connection connection = Sql.connect(catalog, "create=true")) {
      for (int index = 0; index <= steps.size(); index++) {
        FolderContents.copy(catalog, filesBefore(index));
        contents.add(contents(connection));
        if (index < steps.size()) {
          run(connection, index);
        }
      }
    }
  }

  int size() {
    return steps.size();
  }

  Step step(int index) {
    return steps.get(index);
  }

  Path filesBefore(int index) {
    return folder.resolve("before-" + index);
  }

  /** Asserts that a catalog is as it was before a step. */
  void assertBefore(int index, Path catalog) throws SQLException {
    try (Connection connection = Sql.connect(catalog)) {
      assertThat(contents(connection)).isEqualTo(contents.get(index));
    }
  }

  /**
   * Asserts that a catalog is as it was before or after a step, and that the script can go on.
   *
   * @return whether the step had changed what the catalog holds
   */
  boolean resume(int index, Path catalog) throws SQLException {
    try (Connection connection = Sql.connect(catalog)) {
      List<String> found = contents(connection);
      assertThat(found).isIn(contents.get(index), contents.get(index + 1));
      boolean applied = !found.equals(contents.get(index));
      int end = Math.min(steps.size(), index + 1 + FOLLOWING_STEPS);
      for (int next = applied ? index + 1 : index; next < end; next++) {
        run(connection, next);
      }
      assertThat(contents(connection)).isEqualTo(contents.get(end));
      return applied;
    }
  }

  private void run(Connection connection, int index) throws SQLException {
    for (String sql : steps.get(index).statements()) {
      Sql.execute(connection, sql);
    }
  }

  private static List<String> contents(Connection connection) throws SQLException {
    List<String> contents = new ArrayList<>(Sql.column(connection, "SHOW SCHEMAS"));
    for (List<String> table :
        Sql.rows(connection.getMetaData().getTables(null, null, null, null))) {
      if (table.get(3).equals("TABLE")) {
        String name = table.get(1) + "." + table.get(2);
        List<List<String>> rows = Sql.rows(connection, "SELECT * FROM " + name + " ORDER BY id");
        contents.add(name + " has " + rows.size() + " rows with the hash " + rows.hashCode());
        contents.add(Sql.value(connection, "SHOW CREATE TABLE " + name));
        contents.addAll(Sql.column(connection, "SHOW INDEXES FROM " + name));
        contents.addAll(Sql.column(connection, "SELECT n FROM " + name + " WHERE id = 60"));
      }
    }
    return contents;
  }
}
