package io.lancejdbc.storage.sdk.write;

import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.table.SchemaField;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.format.write.FieldEntries;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.TableStores;
import io.lancejdbc.storage.table.TableDefinition;
import io.lancejdbc.storage.table.TableOptions;
import java.util.List;
import java.util.Map;
import org.apache.arrow.vector.types.pojo.Field;

/**
 * Where and how new fragments are written.
 *
 * @param columns all or some of the table's, in the order of the rows' columns
 */
public record FragmentTarget(
    TableLocation location,
    Store store,
    List<SchemaField> columns,
    String fileVersion,
    int rowsPerFile) {

  /** Returns the target for a table that is created or overwritten, whose ids begin at 0. */
  public static FragmentTarget of(TableLocation location, TableDefinition table) {
    return new FragmentTarget(
        location,
        TableStores.of(location),
        FieldEntries.numbered(table.schema().getFields(), 0),
        table.fileVersion(),
        table.rowsPerFile());
  }

  /** Returns the target for whole rows that join a version of a table. */
  public static FragmentTarget appending(TableLocation location, TableManifest version) {
    return new FragmentTarget(
        location,
        TableStores.of(location),
        version.schema().columns(),
        version.fileVersion(),
        rowsPerFile(location.storageOptions(), rowsPerFile(version.config())));
  }

  /** Returns how many rows a new file may have, by a table's config. */
  public static int rowsPerFile(Map<String, String> config) {
    return rowsPerFile(config, TableOptions.DEFAULT_ROWS_PER_FILE);
  }

  /** Reads a table's config, or the options of an external table. */
  private static int rowsPerFile(Map<String, String> settings, int otherwise) {
    String rows = settings.get(TableOptions.ROWS_PER_FILE_KEY);
    return rows != null && rows.matches("[1-9]\\d{0,8}") ? Integer.parseInt(rows) : otherwise;
  }

  /** Returns the target for some columns of one existing fragment. */
  public FragmentTarget forColumns(List<SchemaField> some) {
    return new FragmentTarget(location, store, some, fileVersion, Integer.MAX_VALUE);
  }

  boolean isOneFragment() {
    return rowsPerFile == Integer.MAX_VALUE;
  }

  List<Field> fields() {
    return columns.stream().map(SchemaField::field).toList();
  }
}
