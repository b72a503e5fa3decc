package io.lancejdbc.storage.sdk.write;

import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.sdk.scan.NativeTable;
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
  /** The key in a dataset's config for the most rows in a new file. */
  public static final String ROWS_PER_FILE_KEY = "lance-jdbc.max_rows_per_file";

  public static final int DEFAULT_ROWS_PER_FILE = 1 << 20;

  /** Returns the most rows that a new file of a dataset may have. */
  public static int rowsPerFile(Dataset dataset) {
    return rowsPerFile(dataset.getConfig(), DEFAULT_ROWS_PER_FILE);
  }

  /** Reads a dataset's config, or the options of an external table. */
  private static int rowsPerFile(Map<String, String> settings, int otherwise) {
    String rows = settings.getOrDefault(ROWS_PER_FILE_KEY, "");
    return rows.matches("[1-9]\\d{0,8}") ? Integer.parseInt(rows) : otherwise;
  }

  static FragmentTarget appending(NativeTable table, Cancellation cancellation) {
    return table.call(
        cancellation,
        dataset ->
            new FragmentTarget(
                table.location(),
                table.fields(),
                dataset.getLanceFileFormatVersion(),
                true,
                rowsPerFile(table.location().storageOptions(), rowsPerFile(dataset)),
                List.of()));
  }
}
