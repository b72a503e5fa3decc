package io.lancejdbc.scan.random;

import io.lancejdbc.api.LanceArrow;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.memory.ArrowMemory;
import io.lancejdbc.format.proto.Manifests.FieldEntry;
import io.lancejdbc.format.table.ManifestFiles;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.format.write.FieldEntries;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.TableStores;
import io.lancejdbc.storage.commit.Committer;
import io.lancejdbc.testing.Sql;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;

/** Writes through JDBC, into empty tables whose Arrow types SQL cannot always declare. */
final class DriverWriter implements TableWriter {
  private final Path directory;

  /** lance-core, which builds indexes, cannot open a table with a zone such as +00:00. */
  private boolean indexable;

  DriverWriter(Path directory) {
    this.directory = directory;
  }

  @Override
  public void create(String table, Input rows, String version, boolean stableRowIds)
      throws IOException {

    List<FieldEntry> fields = FieldEntries.of(rows.schema().getFields(), 0);
    committer(table)
        .creating(stableRowIds, draft -> draft.overwrite(fields, Map.of(), version, List.of()))
        .run();
    indexable = !rows.schema().toString().matches("(?s).*[+-]\\d\\d:\\d\\d.*");
    append(table, rows);
  }

  @Override
  public void append(String table, Input rows) throws IOException {
    try (Connection connection = Sql.connect(directory);
        BufferAllocator allocator = ArrowMemory.newRootAllocator();
        ArrowReader reader =
            new ArrowStreamReader(new ByteArrayInputStream(rows.toStream()), allocator)) {
      connection.unwrap(LanceArrow.class).insert(table, reader);
    } catch (SQLException e) {
      throw new IOException(e);
    }
  }

  @Override
  public void delete(String table, String filter) throws IOException {
    execute("DELETE FROM " + table + " WHERE " + filter);
  }

  @Override
  public void addColumn(String table, String column, String expression) throws IOException {
    execute("ALTER TABLE " + table + " ADD COLUMN " + column + " INT");
    execute(
        "ALTER TABLE " + table + " ALTER COLUMN " + column + " TYPE BIGINT USING " + expression);
  }

  @Override
  public void dropColumn(String table, String column) throws IOException {
    // SQL cannot drop a field of a struct.
    TableManifest latest = ManifestFiles.latest(TableStores.of(location(table)), null);
    Map<Integer, List<String>> paths = latest.schema().paths();
    List<FieldEntry> kept =
        latest.proto().getFieldsList().stream()
            .filter(
                field ->
                    !(String.join(".", paths.get(field.getId())) + ".").startsWith(column + "."))
            .toList();
    committer(table)
        .onLatest(latest, (draft, others) -> draft.columns().redefine(kept, Map.of()))
        .run();
  }

  @Override
  public void index(String table, String column) throws IOException {
    if (indexable) {
      execute("CREATE INDEX ON " + table + " (" + column + ")");
    }
  }

  @Override
  public void close() {}

  private TableLocation location(String table) {
    return new TableLocation("", table, directory.resolve(table + ".lance").toString(), Map.of());
  }

  private Committer committer(String table) {
    return new Committer(location(table), new Cancellation(), false);
  }

  private void execute(String sql) throws IOException {
    try (Connection connection = Sql.connect(directory)) {
      Sql.execute(connection, sql);
    } catch (SQLException e) {
      throw new IOException(sql, e);
    }
  }
}
