package io.lancejdbc.storage.sdk.write;

import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.sdk.scan.LanceSnapshot;
import io.lancejdbc.storage.table.TableDefinition;
import io.lancejdbc.storage.table.TableOptions;
import java.util.List;
import java.util.Map;
import org.apache.arrow.vector.types.pojo.Field;
import org.lance.Dataset;

/**
 * Where and how new fragments are written.
 *
 * @param fields the stored fields, in the order of the rows' columns
 * @param append whether the files join the dataset that is there and take its field ids; otherwise
 *     fields are numbered from 0, as a commit that overwrites needs
 * @param uniqueKey columns whose values must not repeat among the written rows; possibly none
 */
public record FragmentTarget(
    TableLocation location,
    List<Field> fields,
    String fileVersion,
    boolean append,
    int rowsPerFile,
    List<String> uniqueKey) {
  /** Returns the target for the files of a table that is created or overwritten. */
  public static FragmentTarget of(TableLocation location, TableDefinition table) {
    return new FragmentTarget(
        location,
        table.schema().getFields(),
        table.fileVersion(),
        false,
        table.rowsPerFile(),
        table.primaryKey());
  }

  /** Returns how many rows a new file of a dataset may have. */
  public static int rowsPerFile(Dataset dataset) {
    return rowsPerFile(dataset.getConfig(), TableOptions.DEFAULT_ROWS_PER_FILE);
  }

  /** Reads a dataset's config, or the options of an external table. */
  public static int rowsPerFile(Map<String, String> settings, int otherwise) {
    String rows = settings.getOrDefault(TableOptions.ROWS_PER_FILE_KEY, "");
    return rows.matches("[1-9]\\d{0,8}") ? Integer.parseInt(rows) : otherwise;
  }

  static FragmentTarget appending(LanceSnapshot table, Cancellation cancellation) {
    return table.call(
        cancellation,
        dataset ->
            new FragmentTarget(
                table.location(),
                table.arrowFields(),
                dataset.getLanceFileFormatVersion(),
                true,
                rowsPerFile(table.location().storageOptions(), rowsPerFile(dataset)),
                List.of()));
  }
}
