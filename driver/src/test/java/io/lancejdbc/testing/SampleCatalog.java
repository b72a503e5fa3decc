package io.lancejdbc.testing;

import static io.lancejdbc.testing.LanceTables.column;
import static io.lancejdbc.testing.LanceTables.row;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.lancejdbc.engine.column.VectorValue;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.StructField;
import io.lancejdbc.storage.TableColumn;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A small catalog that tests share and never change: {@code emp}, {@code dept} and {@code
 * all_types}, whose row 1 has ordinary values, row 2 odd ones and row 3 NULLs.
 */
public final class SampleCatalog {
  private static final Path DIRECTORY = create();

  private SampleCatalog() {}

  public static Path directory() {
    return DIRECTORY;
  }

  /** Connects in UTC, unless the properties name another zone. */
  public static Connection connect(String... properties) throws SQLException {
    boolean zoned = Stream.of(properties).anyMatch(property -> property.startsWith("time_zone="));
    return Sql.connect(
        DIRECTORY,
        Stream.concat(Stream.of(properties), zoned ? Stream.of() : Stream.of("time_zone=UTC"))
            .toArray(String[]::new));
  }

  private static Path create() {
    try {
      Path directory = Files.createTempDirectory("lance-sample");
      Runtime.getRuntime().addShutdownHook(new Thread(() -> delete(directory)));
      writeDept(directory.resolve("dept.lance"));
      writeEmp(directory.resolve("emp.lance"));
      writeAllTypes(directory.resolve("all_types.lance"));
      return directory;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void delete(Path directory) {
    try {
      MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void writeDept(Path dataset) {
    LanceTables.write(
        dataset,
        List.of(
            new TableColumn("id", DataType.INTEGER, false, null),
            column("name", DataType.VARCHAR),
            column("city", DataType.VARCHAR)),
        List.of(
            row(10L, "Research", "Oslo"),
            row(20L, "Sales", "Lima"),
            row(30L, "Support", "Oslo"),
            row(40L, "Legal", null)),
        4);
  }

  private static void writeEmp(Path dataset) {
    LanceTables.write(
        dataset,
        List.of(
            new TableColumn("id", DataType.INTEGER, false, null),
            column("name", DataType.VARCHAR),
            column("dept_id", DataType.INTEGER),
            column("manager_id", DataType.INTEGER),
            column("salary", DataType.decimal(9, 2)),
            column("bonus", DataType.DOUBLE),
            column("hired", DataType.DATE),
            column("skills", DataType.array(DataType.VARCHAR))),
        List.of(
            emp(1, "Ada", 10, null, "9000.00", 0.2, "2015-03-01", List.of("math", "java")),
            emp(2, "Bo", 10, 1, "6500.50", null, "2018-07-15", List.of("java")),
            emp(3, "Cy", 10, 1, "6500.50", 0.05, "2020-02-29", List.of()),
            emp(4, "Dee", 20, 1, "7200.00", 0.15, "2016-11-30", List.of("sql", "excel")),
            emp(5, "Eli", 20, 4, "4100.25", 0.1, "2021-01-04", null),
            emp(6, "Fay", 20, 4, null, null, "2023-12-31", List.of("sql")),
            emp(7, "Gus", 30, 1, "3900.00", 0.0, "2019-05-20", List.of("java", "sql")),
            emp(8, "Zoë", null, 7, "2500.75", null, "2024-06-01", null)),
        5);
  }

  private static List<Object> emp(
      int id,
      String name,
      Integer dept,
      Integer manager,
      String salary,
      Double bonus,
      String hired,
      List<String> skills) {
    return row(
        (long) id,
        name,
        dept == null ? null : (long) dept,
        manager == null ? null : (long) manager,
        salary == null ? null : new BigDecimal(salary),
        bonus,
        LocalDate.parse(hired),
        skills);
  }

  private record Sample(String name, DataType type, Object ordinary, Object odd) {}

  private static void writeAllTypes(Path dataset) {
    DataType point =
        DataType.struct(
            List.of(
                new StructField("x", DataType.INTEGER),
                new StructField("label", DataType.VARCHAR)));
    List<Sample> samples =
        List.of(
            new Sample("c_boolean", DataType.BOOLEAN, true, false),
            new Sample("c_tinyint", DataType.TINYINT, 1L, -128L),
            new Sample("c_smallint", DataType.SMALLINT, 300L, -32_768L),
            new Sample("c_integer", DataType.INTEGER, 70_000L, (long) Integer.MIN_VALUE),
            new Sample("c_bigint", DataType.BIGINT, 5_000_000_000L, Long.MIN_VALUE),
            new Sample("c_real", DataType.REAL, (double) 0.1f, Double.NEGATIVE_INFINITY),
            new Sample("c_double", DataType.DOUBLE, 2.75, Double.NaN),
            new Sample(
                "c_decimal",
                DataType.decimal(9, 2),
                new BigDecimal("12.50"),
                new BigDecimal("-9999999.99")),
            new Sample(
                "c_wide",
                DataType.decimal(38, 10),
                new BigDecimal("1.0000000001"),
                new BigDecimal("9999999999999999999999999999.9999999999")),
            new Sample("c_varchar", DataType.VARCHAR, "hello", "日本😀"),
            new Sample("c_json", DataType.JSON, "{\"a\":1}", "[]"),
            new Sample("c_varbinary", DataType.VARBINARY, new byte[] {1, 2, -1}, new byte[0]),
            new Sample("c_date", DataType.DATE, LocalDate.of(2030, 5, 6), LocalDate.of(1, 1, 1)),
            new Sample(
                "c_time", DataType.TIME, LocalTime.parse("07:08:09.123456"), LocalTime.MIDNIGHT),
            new Sample(
                "c_timestamp",
                DataType.TIMESTAMP,
                LocalDateTime.parse("2030-05-06T07:08:09.000001"),
                LocalDateTime.parse("1500-01-01T00:00:00")),
            new Sample(
                "c_nanos",
                DataType.timestamp(9),
                LocalDateTime.parse("2030-05-06T07:08:09.123456789"),
                LocalDateTime.parse("1969-12-31T23:59:59.999999999")),
            new Sample(
                "c_timestamptz",
                DataType.TIMESTAMPTZ,
                Instant.parse("2030-05-06T22:08:09.000001Z"),
                Instant.parse("1969-12-31T23:59:59.5Z")),
            new Sample(
                "c_interval",
                DataType.INTERVAL,
                Duration.parse("P1DT2H3M4.5S"),
                Duration.ofNanos(-1000)),
            new Sample(
                "c_vector",
                DataType.vector(3, Float.SIZE),
                VectorValue.of(new float[] {1, 2.5f, -3}),
                VectorValue.of(new float[3])),
            new Sample("c_array", DataType.array(DataType.INTEGER), row(1L, null, 3L), List.of()),
            new Sample("c_struct", point, row(1L, "a"), row(null, null)),
            new Sample(
                "c_structs", DataType.array(point), row(row(1L, "a"), row(2L, "b")), List.of()),
            new Sample(
                "c_map",
                DataType.map(DataType.VARCHAR, DataType.INTEGER),
                row(row("a", 1L), row("b", null)),
                List.of()));
    List<TableColumn> columns =
        new ArrayList<>(List.of(new TableColumn("id", DataType.INTEGER, false, null)));
    List<List<Object>> rows =
        List.of(new ArrayList<>(row(1L)), new ArrayList<>(row(2L)), new ArrayList<>(row(3L)));
    for (Sample sample : samples) {
      columns.add(column(sample.name(), sample.type()));
      rows.get(0).add(sample.ordinary());
      rows.get(1).add(sample.odd());
      rows.get(2).add(null);
    }
    LanceTables.write(dataset, columns, rows, 3);
  }
}
