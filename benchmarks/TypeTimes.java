import io.lancejdbc.api.LanceArrow;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.lance.BlobFile;
import org.lance.Dataset;
import org.lance.ipc.LanceScanner;

/** Times a scan of one column of each type into Arrow batches, against the bare Lance SDK. */
final class TypeTimes {
  private static final int ROUNDS = 6;
  private static final List<String> FILE_VERSIONS = List.of("2.0", "2.1", "2.2");

  private static final String ELEMENTS =
      IntStream.range(2, 770).mapToObj(i -> "n % " + i).collect(Collectors.joining(", "));

  /** A name, thousands of rows, and a value of the row's number i and of a scattered number n. */
  private static final List<String> COLUMNS =
      """
      BOOLEAN; 4000; n % 3 = 0
      SMALLINT; 4000; (n % 30000)::SMALLINT
      INTEGER, in runs; 4000; (i / 500)::INTEGER
      BIGINT; 2000; n
      BIGINT, a third NULL; 2000; CASE WHEN n % 3 > 0 THEN n END
      REAL; 2000; (n / 7.0)::REAL
      DOUBLE; 2000; n / 7.0::DOUBLE
      DECIMAL(15,2); 2000; (n * 0.01)::DECIMAL(15,2)
      DECIMAL(38,0); 1000; n::DECIMAL(38,0) * 1000000000000000
      DATE; 2000; DATE '1990-01-01' + (n % 9000)::INTEGER
      TIMESTAMP; 2000; TIMESTAMP '2020-01-01 00:00:00' + i * INTERVAL '1' SECOND
      VARCHAR, 50 values; 2000; 'label ' || n % 50
      VARCHAR, 40 bytes; 1000; 'the order ' || n || ' of customer ' || i
      VARCHAR, 2 KB; 30; repeat(md5(i::VARCHAR), 64)
      VARBINARY, 32 bytes; 1000; encode(md5(i::VARCHAR))
      JSON; 200; ('{"id":' || n || ',"tags":["a","b"]}')::JSON
      VECTOR(8); 1000; [i, n, 1, 2, n % 9, 4, i % 5, 6]::VECTOR(8)
      VECTOR(768); 20; [ELEMENTS]::VECTOR(768)
      VECTOR(768, HALF); 20; [ELEMENTS]::VECTOR(768, HALF)
      BIGINT[]; 500; CASE WHEN n % 9 > 0 THEN [i, n, i + n] END
      VARCHAR[]; 500; ['tag ' || n % 50, 'key ' || n]
      BIGINT[][]; 100; [[i, n], [i + n]]
      STRUCT; 1000; {'a': n, 'b': 'name ' || i}
      STRUCT[]; 300; [{'a': n, 'b': 'name ' || i}, {'a': i, 'b': 'x'}]
      BLOB, 20 KB; 2; encode(repeat(md5(i::VARCHAR), 640))::BLOB
      MAP; 300; MAP {'a': n, 'b': i}
      """
          .lines()
          .toList();

  private TypeTimes() {}

  static void run(BenchmarkData data) throws Exception {
    LanceArrow arrow = data.lance.unwrap(LanceArrow.class);
    for (String version : FILE_VERSIONS) {
      for (String line : COLUMNS) {
        String[] column = line.split("; ", 3);
        if (column[0].equals("MAP") && !version.equals("2.2")) {
          continue;
        }
        long rows = Math.round(Integer.parseInt(column[1]) * 1000 * data.scale);
        String table = "type_" + Integer.toHexString((line + version).hashCode());
        create(data, table, version, column[2], rows);
        try (Dataset dataset = data.open(table)) {
          Race.run(
                  ROUNDS,
                  () -> count(arrow.query(data.allocator, "FROM " + table)),
                  () -> column[0].startsWith("BLOB") ? readBlobs(dataset, rows) : count(dataset))
              .print(
                  "Scan of %s, %s thousand rows, %s".formatted(column[0], rows / 1000, version),
                  "Lance scanner");
        }
      }
    }
  }

  private static void create(
      BenchmarkData data, String table, String version, String value, long rows)
      throws SQLException {
    BenchmarkData.rows(
        data.lance,
        """
        CREATE TABLE IF NOT EXISTS %s WITH (file_version = '%s') AS
        SELECT %s AS c FROM (SELECT i, i * 2654435761 %% 4294967291 AS n FROM range(%d) r(i))
        """
            .formatted(table, version, value.replace("ELEMENTS", ELEMENTS), rows));
  }

  private static List<Long> count(Dataset dataset) throws Exception {
    try (LanceScanner scanner = dataset.newScan()) {
      return count(scanner.scanBatches());
    }
  }

  /** The SDK's scanner gives only the places of blobs. */
  private static List<Long> readBlobs(Dataset dataset, long rows) throws IOException {
    long read = 0;
    for (BlobFile blob :
        dataset.takeBlobsByIndices(LongStream.range(0, rows).boxed().toList(), "c")) {
      try (blob) {
        read += blob.read().length > 0 ? 1 : 0;
      }
    }
    return List.of(read, 0L);
  }

  /** Returns the number of rows, and of NULLs. */
  private static List<Long> count(ArrowReader reader) throws IOException {
    try (reader) {
      long rows = 0;
      long nulls = 0;
      while (reader.loadNextBatch()) {
        rows += reader.getVectorSchemaRoot().getRowCount();
        nulls += reader.getVectorSchemaRoot().getVector(0).getNullCount();
      }
      return List.of(rows, nulls);
    }
  }
}
