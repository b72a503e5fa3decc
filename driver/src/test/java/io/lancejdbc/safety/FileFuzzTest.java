package io.lancejdbc.safety;

import static io.lancejdbc.safety.Fuzzing.ROUNDS;
import static io.lancejdbc.safety.Fuzzing.pick;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.base.Throwables;
import com.google.common.primitives.Bytes;
import io.lancejdbc.testing.Sql;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;

/**
 * Reads damaged and random files. An input is a file's name, a statement and the content in Base64,
 * so that a failure shows all that repeats it. {@code -Dfuzz.rounds} multiplies the inputs.
 */
final class FileFuzzTest {
  private static final String SEPARATOR = " @ ";
  private static final String TABLE =
      "CREATE TEMP TABLE t (id INT NOT NULL, name VARCHAR(40), amount DECIMAL(12,2), day DATE,"
          + " seen TIMESTAMPTZ, v VECTOR(2), r STRUCT(k INT))";

  private static final List<String> TABLES =
      List.of(
          """
          id,name,amount,day,seen,v,r
          1,Zoë,"1,234.5",2030-01-31,2030-01-31T10:00:00Z,"[1, 2]","{""k"": 1}"
          2,"two
          lines",-7.25,2030-03-04,,,
          """,
          "Sales\r\n\r\nid;name;amount;day\r\n1;Al;1.234,5;31.01.2030\r\n2;Bo;(7,25);04.03.2030\r\n",
          "id\tok\tat\tzip\n1\ttrue\t13:05:00\t01234\n2\tFALSE\t00:00:00.5\tNA\n",
          "land|2029|2030\nnorth|1|2e3\nsouth|3|4\n");
  private static final String OBJECTS =
      """
      {"id": 1, "name": "Zo\\u00eb", "amount": 1.5, "day": "2030-01-31", "v": [1, 2], "r": {"k": 1}}
      {"id": 2, "name": null, "seen": "2030-01-31T10:00:00Z", "v": [0.5, 1e3], "r": {"k": null}}
      """;
  private static final List<String> DOCUMENTS =
      List.of(
          OBJECTS,
          "[" + OBJECTS.replaceFirst("\n", ",\n") + "]",
          "[1, 2]\n[3, 4]\n",
          "{\"a\": [{\"b\": [[true]], \"c\": {\"d\": \"x\"}}, {}], \"\": -0}");
  private static final List<String> TOKENS =
      Splitter.on('~')
          .splitToList(
              ",~;~\t~|~\"~\"\"~'~\\~\n~\r~\r\n~\n\n~ ~\0~\u001A~\uFEFF~\u00A0~😀~٣~１~İ~-~+~.~(~)~$~€~#"
                  + " ~sep=~Total~NA~null~true~NaN~-Infinity~0~007~1e999~1e-999~1e99999999999~0.000"
                  + "00000000000000000000000000000000000000001~9223372036854775808~2030~31/02/2030~"
                  + "0000-00-00~9999-12-31 23:59:59.999999999~0001-01-01T00:00:00+18:00~+99:99~"
                  + "1 May 30~24:00:00~{~}~[~]~:~{}~[]~[[~\"id\":~\"ID\":1,~\\ud800~\\u0000~/*~//");
  private static final List<String> CSV_OPTIONS =
      Splitter.on('~')
          .splitToList(
              "header => false~header => true~skip => 1~skip => 99~skip_footer => 1~"
                  + "skip_after_header => 2~null_padding => true~keep_blank_rows => true~"
                  + "quote => ''~escape => '\\'~delimiter => ' '~trim => false~nullstr => '1'~"
                  + "decimal_separator => ','~normalize_names => true~date_order => 'mdy'~"
                  + "encoding => 'UTF-16'~encoding => 'Shift_JIS'~types => 'id DOUBLE'");
  private static final String TYPED_ROWS =
      "SELECT n::INT AS id, 'r' || n % 3 AS name, (n / 4)::DECIMAL(12,2) AS amount, DATE"
          + " '2030-01-31' AS day, TIMESTAMP '2030-01-31 10:00:00' AS seen, ";

  private static final List<byte[]> PARQUET = new ArrayList<>();
  private static FuzzedJvm child;

  @BeforeContainer
  static void start() throws IOException, SQLException {
    child = new FuzzedJvm(FileFuzzTest.class);
    Path file = child.directory().resolve("seed.parquet");
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:")) {
      String nested = "[n, 1.5]::REAL[] AS v, {'k': nullif(n, 2)} AS r, MAP {'k': [n]} AS m";
      String flat = "n > 2 AS b, TIME '10:00:00' AS t, n::DECIMAL(30,2) AS d, 'x'::BLOB AS x";
      for (String options : List.of("uncompressed", "snappy", "zstd, PARQUET_VERSION v2")) {
        for (String columns : List.of(nested, flat)) {
          Sql.execute(
              duck,
              "COPY (%s FROM range(20) r (n)) TO '%s' (COMPRESSION %s)"
                  .formatted(TYPED_ROWS + columns, file, options));
          PARQUET.add(Files.readAllBytes(file));
        }
      }
    }
    String own = TYPED_ROWS + "ARRAY[n, 1]::VECTOR(2) AS v FROM range(20) r (n)";
    child.check(input("empty", "COPY (" + own + ") TO 'own.parquet'", new byte[0]));
    PARQUET.add(Files.readAllBytes(child.directory().resolve("own.parquet")));
  }

  @AfterContainer
  static void stop() throws IOException {
    System.out.println("Files: " + child.summary());
    child.close();
    assertThat(child.acceptedShare()).as("the share that is read").isGreaterThan(0.1);
  }

  @Property(seed = "1", tries = 200, shrinking = ShrinkingMode.OFF)
  void delimitedTextIsReadOrRefused(@ForAll Random random) throws IOException {
    for (int round = 0; round < ROUNDS; round++) {
      String name = pick(random, List.of("a.csv", "a.tsv"));
      String sql =
          random.nextBoolean()
              ? statement(name, random)
              : "SELECT * FROM read_csv('" + name + "', " + pick(random, CSV_OPTIONS) + ")";
      child.check(input(name, sql, text(pick(random, TABLES), random)));
    }
  }

  @Property(seed = "2", tries = 150, shrinking = ShrinkingMode.OFF)
  void jsonIsReadOrRefused(@ForAll Random random) throws IOException {
    for (int round = 0; round < ROUNDS; round++) {
      String name = pick(random, List.of("a.json", "a.jsonl"));
      child.check(input(name, statement(name, random), text(pick(random, DOCUMENTS), random)));
    }
  }

  @Property(seed = "3", tries = 150, shrinking = ShrinkingMode.OFF)
  void parquetIsReadOrRefused(@ForAll Random random) throws IOException {
    for (int round = 0; round < ROUNDS; round++) {
      byte[] bytes = pick(random, PARQUET).clone();
      int end = bytes.length - 8;
      int footer = end - ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(end);
      switch (random.nextInt(8)) {
        case 0 -> bytes = damaged(bytes, random);
        case 1, 2, 3 -> overwrite(bytes, footer, end, random);
        default -> overwrite(bytes, 4, footer, random);
      }
      child.check(input("a.parquet", statement("a.parquet", random), bytes));
    }
  }

  private static String statement(String name, Random random) {
    return switch (random.nextInt(8)) {
      case 0 -> "SELECT count(*) FROM '" + name + "'";
      case 1, 2 -> "COPY t FROM '" + name + "'";
      default -> "SELECT * FROM '" + name + "'";
    };
  }

  private static byte[] text(String seed, Random random) throws IOException {
    boolean noise = random.nextInt(10) == 0;
    StringBuilder text = new StringBuilder(noise ? "" : seed);
    for (int edits = random.nextInt(noise ? 30 : 4); edits > 0; edits--) {
      int start = random.nextInt(text.length() + 1);
      int end = Math.min(text.length(), start + (random.nextBoolean() ? 0 : random.nextInt(12)));
      String token = pick(random, TOKENS);
      switch (random.nextInt(8)) {
        case 0 -> text.delete(start, end);
        case 1 -> text.insert(start, text.substring(start, end).repeat(random.nextInt(20)));
        case 2 -> text.insert(start, token.repeat(1200 / token.length()));
        default -> text.replace(start, end, token);
      }
    }
    Charset charset =
        random.nextInt(4) > 0 ? UTF_8 : pick(random, List.of(UTF_16, UTF_16LE, ISO_8859_1));
    byte[] bytes = text.toString().getBytes(charset);
    bytes = random.nextInt(5) == 0 ? gzip(bytes) : bytes;
    return random.nextInt(5) == 0 ? damaged(bytes, random) : bytes;
  }

  private static byte[] gzip(byte[] bytes) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(bytes);
    }
    return packed.toByteArray();
  }

  private static byte[] damaged(byte[] bytes, Random random) {
    byte[] noise = new byte[1 + random.nextInt(64)];
    random.nextBytes(noise);
    int cut = random.nextInt(bytes.length + 1);
    byte[] head = Arrays.copyOf(bytes, cut);
    return switch (random.nextInt(5)) {
      case 0 -> noise;
      case 1 -> head;
      case 2 -> Bytes.concat(head, noise, Arrays.copyOfRange(bytes, cut, bytes.length));
      case 3 -> Bytes.concat(bytes, head);
      default -> {
        overwrite(bytes, 0, bytes.length, random);
        yield bytes;
      }
    };
  }

  /** Keeps the length, and so the offsets that a Parquet footer holds. */
  private static void overwrite(byte[] bytes, int start, int end, Random random) {
    for (int edits = 1 + random.nextInt(3); edits > 0 && start < end; edits--) {
      int at = random.nextInt(start, end);
      switch (random.nextInt(4)) {
        case 0 -> bytes[at] ^= (byte) (1 << random.nextInt(Byte.SIZE));
        case 1 -> bytes[at] += (byte) random.nextInt(-4, 5);
        case 2 -> bytes[at] = (byte) random.nextInt();
        default -> Arrays.fill(bytes, at, Math.min(end, at + 4), (byte) -random.nextInt(2));
      }
    }
  }

  private static String input(String name, String sql, byte[] content) {
    return String.join(SEPARATOR, name, sql, Base64.getEncoder().encodeToString(content));
  }

  public static void main(String[] arguments) throws IOException, SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:lance:?query_timeout=30")) {
      Sql.execute(connection, TABLE);
      connection.setAutoCommit(false);
      FuzzedJvm.serve(input -> read(connection, input));
    }
  }

  private static void read(Connection connection, String input) throws IOException, SQLException {
    List<String> parts = Splitter.on(SEPARATOR).splitToList(input);
    Files.write(Path.of(parts.get(0)), Base64.getDecoder().decode(parts.get(2)));
    try (Statement statement = connection.createStatement()) {
      if (statement.execute(parts.get(1))) {
        Sql.rows(statement.getResultSet());
      }
    } catch (SQLException e) {
      // A slip of ours must not pass for a damaged file.
      assertThat(Throwables.getCausalChain(e).stream().filter(FileFuzzTest::isSlip)).isEmpty();
      throw e;
    } finally {
      connection.rollback();
    }
  }

  /** Thrift itself answers a negative length in a footer with a null pointer. */
  private static boolean isSlip(Throwable cause) {
    return (cause instanceof NullPointerException
            || cause instanceof IndexOutOfBoundsException
            || cause instanceof ClassCastException)
        && !Throwables.getStackTraceAsString(cause).contains(".thrift.");
  }
}
