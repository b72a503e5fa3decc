package io.lancejdbc.turns;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Iterables;
import io.lancejdbc.platform.LoaderWithoutLibraries;
import io.lancejdbc.testing.LanceDb;
import io.lancejdbc.testing.SdkCatalog;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lance.namespace.errors.ConcurrentModificationException;

/**
 * LanceDB, the bare SDK and the driver, with and without the library, share a {@code __manifest}.
 */
@Tag("services")
class CatalogTurnsTest {
  private static final long SEED = Long.getLong("rounds.seed", 1);
  private static final int ROUNDS = 20;
  private static final int MAX_TABLES = 4;

  /** The label in each table of each schema, which is the name that the table was created with. */
  private final Map<String, Map<String, String>> model = new TreeMap<>();

  private final List<String> log = new ArrayList<>();
  @TempDir Path catalog;
  private int serial;

  /** Does createSchema or dropSchema, or createTable or dropTable with a table's name. */
  private interface Editor {
    void edit(String action, String schema, String name) throws Exception;
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2})
  void allFindTheSameTablesWhoeverBegan(int first) throws Exception {
    Random random = new Random(SEED * 7_919 + first * 104_729L);
    try (LanceDb lanceDb = new LanceDb(catalog);
        Connection driver = Sql.connect(catalog);
        Connection pureJava =
            LoaderWithoutLibraries.DRIVER.connect("jdbc:lance:" + catalog, new Properties())) {
      List<Editor> editors =
          List.of(editor(pureJava), editor(lanceDb), this::editBySdk, editor(driver));
      editors.get(first).edit("createSchema", "s", null);
      model.put("s", new TreeMap<>());
      for (int round = 0; round < ROUNDS; round++) {
        String schema = Iterables.get(model.keySet(), random.nextInt(model.size()));
        int who = random.nextInt(editors.size());
        log.add("editor " + who);
        switch (random.nextInt(6)) {
          case 0 -> race(editors, schema);
          case 1 -> rename(random.nextBoolean() ? driver : pureJava, schema);
          default -> turn(editors.get(who), schema, random);
        }
        assertThat(labels(pureJava)).as("the driver's after %s", log).isEqualTo(model);
        assertThat(labels(lanceDb)).as("LanceDB's after %s", log).isEqualTo(model);
        try (SdkCatalog sdk = new SdkCatalog(catalog, true)) {
          assertThat(sdk.labels()).as("the SDK's after %s", log).isEqualTo(model);
        }
      }
    }
  }

  private void turn(Editor editor, String schema, Random random) throws Exception {
    Map<String, String> tables = model.get(schema);
    String name = "n" + serial++;
    if (model.size() < 3 && random.nextInt(4) == 0) {
      edit(editor, "createSchema", name, null);
      model.put(name, new TreeMap<>());
    } else if (tables.isEmpty() && model.size() > 1 && random.nextBoolean()) {
      edit(editor, "dropSchema", schema, null);
      model.remove(schema);
    } else if (tables.size() > random.nextInt(MAX_TABLES)) {
      String old = Iterables.get(tables.keySet(), random.nextInt(tables.size()));
      edit(editor, "dropTable", schema, old);
      tables.remove(old);
    } else {
      edit(editor, "createTable", schema, name);
      tables.put(name, schema + "/" + name);
    }
  }

  private void edit(Editor editor, String action, String schema, String name) throws Exception {
    log.add(action + " " + schema + "." + name);
    editor.edit(action, schema, name);
  }

  private void race(List<Editor> editors, String schema) throws Exception {
    log.add("race in " + schema);
    List<Callable<String>> creations = new ArrayList<>();
    for (Editor editor : editors) {
      String name = "n" + serial++;
      creations.add(
          () -> {
            editor.edit("createTable", schema, name);
            return name;
          });
    }
    ExecutorService threads = Executors.newFixedThreadPool(creations.size());
    List<Future<String>> names = threads.invokeAll(creations);
    threads.shutdown();
    for (Future<String> name : names) {
      model.get(schema).put(name.get(), schema + "/" + name.get());
    }
  }

  private void rename(Connection connection, String schema) throws SQLException {
    String old = Iterables.getFirst(model.get(schema).keySet(), null);
    if (old != null) {
      String target = Iterables.getLast(model.keySet());
      String name = "n" + serial++;
      String sql = "ALTER TABLE %s.%s RENAME TO %s.%s".formatted(schema, old, target, name);
      log.add(sql);
      Sql.execute(connection, sql);
      model.get(target).put(name, model.get(schema).remove(old));
    }
  }

  private static Editor editor(Connection connection) {
    Map<String, String> statements =
        Map.of(
            "createSchema", "CREATE SCHEMA %s",
            "dropSchema", "DROP SCHEMA %s",
            "createTable", "CREATE TABLE %1$s.%2$s AS SELECT '%1$s/%2$s' AS label",
            "dropTable", "DROP TABLE %s.%s");
    return (action, schema, name) ->
        Sql.execute(connection, statements.get(action).formatted(schema, name));
  }

  private static Editor editor(LanceDb lanceDb) {
    return (action, schema, name) ->
        lanceDb.ask(action, "schema", schema, "name", name, "label", schema + "/" + name);
  }

  private void editBySdk(String action, String schema, String name) {
    try (SdkCatalog sdk = new SdkCatalog(catalog, true)) {
      switch (action) {
        case "createSchema" -> sdk.createSchema(schema);
        case "dropSchema" -> sdk.dropSchema(schema);
        case "createTable" -> sdk.createTable(schema, name);
        default -> sdk.dropTable(schema, name);
      }
    } catch (ConcurrentModificationException lostARace) {
      editBySdk(action, schema, name);
    }
  }

  private static Map<String, Map<String, String>> labels(Connection connection)
      throws SQLException {
    Map<String, Map<String, String>> labels = new TreeMap<>();
    for (String schema : Sql.column(connection, "SHOW SCHEMAS")) {
      if (!schema.matches("main|temp|information_schema")) {
        labels.put(schema, new TreeMap<>());
        for (List<String> table :
            Sql.rows(connection.getMetaData().getTables(null, schema, null, null))) {
          String name = table.get(2);
          labels
              .get(schema)
              .put(name, Sql.value(connection, "SELECT * FROM " + schema + "." + name));
        }
      }
    }
    return labels;
  }

  private static Map<String, Map<String, String>> labels(LanceDb lanceDb) throws IOException {
    Map<String, Map<String, String>> labels = new TreeMap<>();
    for (Map.Entry<String, JsonNode> schema : lanceDb.ask("labels").properties()) {
      Map<String, String> tables = new TreeMap<>();
      schema
          .getValue()
          .properties()
          .forEach(table -> tables.put(table.getKey(), table.getValue().asText()));
      labels.put(schema.getKey(), tables);
    }
    return labels;
  }
}
