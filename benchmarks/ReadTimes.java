import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.lance.Dataset;
import org.lance.ipc.LanceScanner;
import org.lance.ipc.Query;
import org.lance.ipc.ScanOptions;

/** Times getters, look-ups and vector search against the bare Lance SDK. */
final class ReadTimes {
  private static final int ROUNDS = 5;

  /** A statement passes through much code only once, so the compiler needs thousands of calls. */
  private static final int CALL_ROUNDS = 25;

  private static final int CALLS = 300;
  private static final int DIMENSION = 128;
  private static final int PROBES = 20;
  private static final List<String> COLUMNS =
      List.of("o_orderkey", "o_custkey", "o_totalprice", "o_orderdate", "o_clerk", "o_comment");

  private final BenchmarkData data;

  ReadTimes(BenchmarkData data) {
    this.data = data;
  }

  void run() throws Exception {
    getters();
    lookups();
    search();
    firstPage();
  }

  private void getters() throws Exception {
    String work = "1.5 M rows of 6 columns through getters";
    ScanOptions all = new ScanOptions.Builder().columns(COLUMNS).build();
    try (Dataset orders = data.open("orders")) {
      Race.run(ROUNDS, () -> readOrders(data.lance), () -> scan(orders, all, ReadTimes::readOrders))
          .print(work, "Arrow loop");
    }
    Race.run(3, () -> readOrders(data.lance), () -> readOrders(data.duckDb)).print(work, "DuckDB");
  }

  private void lookups() throws Exception {
    prepare("keyed", "SELECT * FROM orders", "(o_orderkey)");
    try (Dataset keyed = data.open("keyed");
        PreparedStatement lookup =
            data.lance.prepareStatement("SELECT * FROM keyed WHERE o_orderkey = ?")) {
      repeat(
              call -> firstColumnSum(lookup, key(call)),
              call -> {
                ScanOptions one =
                    new ScanOptions.Builder().filter("o_orderkey = " + key(call)).build();
                return scan(keyed, one, ReadTimes::firstColumnSum);
              })
          .print("Prepared look-up by an indexed key", "Lance scanner");
    }
  }

  private void search() throws Exception {
    prepare("points", vectors(100_000, DIMENSION), "USING IVF_FLAT (v)");
    String sql =
        "SELECT id FROM vector_search('points', 'v', ?, k => 10, probes => %d, refine_factor => 1)"
            .formatted(PROBES);
    try (Dataset points = data.open("points");
        PreparedStatement search = data.lance.prepareStatement(sql)) {
      repeat(
              call -> firstColumnSum(search, vector(call)),
              call -> {
                Query nearest =
                    new Query.Builder()
                        .setColumn("v")
                        .setKey(vector(call))
                        .setK(10)
                        .setMinimumNprobes(PROBES)
                        .build();
                ScanOptions options =
                    new ScanOptions.Builder()
                        .columns(List.of("id", "_distance"))
                        .nearest(nearest)
                        .build();
                return scan(points, options, ReadTimes::firstColumnSum);
              })
          .print("Prepared top-10 search, 100,000 × 128, same rows", "Lance scanner");
    }
  }

  private void firstPage() throws Exception {
    prepare("many_vectors", vectors(10_000_000, 8), null);
    prepare("few_vectors", vectors(1_000, 8), null);
    try (PreparedStatement many = data.lance.prepareStatement("SELECT * FROM many_vectors");
        PreparedStatement few = data.lance.prepareStatement("SELECT * FROM few_vectors")) {
      many.setMaxRows(200);
      few.setMaxRows(200);
      repeat(call -> firstColumnSum(many, null), call -> firstColumnSum(few, null))
          .print("First 200 rows of 10 M vectors of 8 dimensions", "1,000-row table");
    }
  }

  private interface Call {
    long run(int number) throws Exception;
  }

  private static Race repeat(Call ours, Call theirs) throws Exception {
    return Race.run(CALL_ROUNDS, () -> sumOfCalls(ours), () -> sumOfCalls(theirs)).per(CALLS);
  }

  private static long sumOfCalls(Call call) throws Exception {
    long sum = 0;
    for (int number = 0; number < CALLS; number++) {
      sum += call.run(number);
    }
    return sum;
  }

  private void prepare(String table, String query, String index) throws SQLException {
    if (!data.has(table)) {
      BenchmarkData.rows(data.lance, "CREATE TABLE " + table + " AS " + query);
      if (index != null) {
        BenchmarkData.rows(data.lance, "CREATE INDEX i ON " + table + " " + index);
      }
    }
  }

  private static String vectors(int rows, int dimension) {
    String elements =
        IntStream.range(0, dimension).mapToObj(i -> "random()").collect(Collectors.joining(", "));
    return "SELECT id, [%s]::VECTOR(%d) AS v FROM range(%d) AS t(id)"
        .formatted(elements, dimension, rows);
  }

  private static long key(int call) {
    return 1 + 32L * 601 * call;
  }

  private static float[] vector(int call) {
    Random random = new Random(call);
    float[] vector = new float[DIMENSION];
    for (int i = 0; i < DIMENSION; i++) {
      vector[i] = random.nextFloat();
    }
    return vector;
  }

  private static long firstColumnSum(PreparedStatement statement, Object argument)
      throws SQLException {
    if (argument != null) {
      statement.setObject(1, argument);
    }
    long sum = 0;
    try (ResultSet rows = statement.executeQuery()) {
      while (rows.next()) {
        sum += rows.getLong(1);
      }
    }
    return sum;
  }

  private static long firstColumnSum(VectorSchemaRoot batch) {
    BigIntVector first = (BigIntVector) batch.getVector(0);
    return IntStream.range(0, batch.getRowCount()).mapToLong(first::get).sum();
  }

  private static long readOrders(Connection connection) throws SQLException {
    long sum = 0;
    try (Statement statement = connection.createStatement();
        ResultSet rows =
            statement.executeQuery("SELECT " + String.join(", ", COLUMNS) + " FROM orders")) {
      while (rows.next()) {
        sum += rows.getLong(1) + rows.getLong(2) + rows.getBigDecimal(3).signum();
        sum += rows.getObject(4, LocalDate.class).toEpochDay();
        sum += rows.getString(5).length() + rows.getString(6).length();
      }
    }
    return sum;
  }

  private static long readOrders(VectorSchemaRoot batch) {
    BigIntVector key = (BigIntVector) batch.getVector(0);
    BigIntVector customer = (BigIntVector) batch.getVector(1);
    DecimalVector price = (DecimalVector) batch.getVector(2);
    DateDayVector date = (DateDayVector) batch.getVector(3);
    VarCharVector clerk = (VarCharVector) batch.getVector(4);
    VarCharVector comment = (VarCharVector) batch.getVector(5);
    long sum = 0;
    for (int row = 0; row < batch.getRowCount(); row++) {
      sum += key.get(row) + customer.get(row) + price.getObject(row).signum() + date.get(row);
      sum += new String(clerk.get(row), StandardCharsets.UTF_8).length();
      sum += new String(comment.get(row), StandardCharsets.UTF_8).length();
    }
    return sum;
  }

  private static long scan(
      Dataset dataset, ScanOptions options, ToLongFunction<VectorSchemaRoot> sumOf)
      throws Exception {
    long sum = 0;
    try (LanceScanner scanner = dataset.newScan(options);
        ArrowReader reader = scanner.scanBatches()) {
      while (reader.loadNextBatch()) {
        sum += sumOf.applyAsLong(reader.getVectorSchemaRoot());
      }
    }
    return sum;
  }
}
