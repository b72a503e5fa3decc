package io.lancejdbc.file;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.time.LocalDateTime;
import java.time.temporal.JulianFields;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Test;

class Int96Test extends FileFixture {
  private static final String EARLY = "0001-01-01T00:00:00";
  private static final String LATE = "9999-12-31T23:59:59.999999";

  @Test
  void keepsNanosecondsWithinTheirRange() throws Exception {
    writeTimestamps(false, "1677-09-22T00:00:00", "2030-01-31T10:15:30.123456789");
    assertThat(columns("'@/t.parquet'"))
        .isEqualTo("ts TIMESTAMP(9), r STRUCT(inner_ts TIMESTAMP(9))");
    assertThat(rows("SELECT ts, r.inner_ts = ts FROM '@/t.parquet'"))
        .containsExactly("1677-09-22 00:00:00|true", "2030-01-31 10:15:30.123456789|true");
  }

  @Test
  void namesTheWayToReadOtherYears() throws Exception {
    writeTimestamps(false, LATE, EARLY);
    for (String column : List.of("ts", "r")) {
      fails("22008", "SELECT " + column + " FROM '@/t.parquet'")
          .hasMessageContainingAll("column " + column, "9999-12-31", "option types");
    }
    assertReadsEveryYear(
        "read_parquet('@/t.parquet', types => 'ts TIMESTAMP, r STRUCT(inner_ts TIMESTAMP)')");
    run("CREATE TABLE t (ts TIMESTAMP, r STRUCT(inner_ts TIMESTAMP))");
    run("COPY t FROM '@/t.parquet'");
    assertReadsEveryYear("t");
  }

  @Test
  void readsSparksAsMicroseconds() throws Exception {
    writeTimestamps(true, LATE, EARLY);
    assertReadsEveryYear("'@/t.parquet'");
  }

  private void assertReadsEveryYear(String source) throws Exception {
    assertThat(rows("SELECT ts, r.inner_ts = ts FROM " + source))
        .containsExactly("9999-12-31 23:59:59.999999|true", "0001-01-01 00:00:00|true");
  }

  /** Writes the values twice, as a column and as the field of a struct, in plain pages. */
  private void writeTimestamps(boolean spark, String... values) throws IOException {
    ByteBuffer page = ByteBuffer.allocate(12 * values.length).order(ByteOrder.LITTLE_ENDIAN);
    for (String value : values) {
      LocalDateTime time = LocalDateTime.parse(value);
      page.putLong(time.toLocalTime().toNanoOfDay());
      page.putInt((int) time.toLocalDate().getLong(JulianFields.JULIAN_DAY));
    }
    byte[] magic = "PAR1".getBytes(StandardCharsets.US_ASCII);
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    file.write(magic);
    List<ColumnChunk> chunks = new ArrayList<>();
    for (List<String> path : List.of(List.of("ts"), List.of("r", "inner_ts"))) {
      int start = file.size();
      Util.writePageHeader(
          new PageHeader(PageType.DATA_PAGE, page.capacity(), page.capacity())
              .setData_page_header(
                  new DataPageHeader(values.length, Encoding.PLAIN, Encoding.RLE, Encoding.RLE)),
          file);
      file.write(page.array());
      int size = file.size() - start;
      chunks.add(
          new ColumnChunk(start)
              .setMeta_data(
                  new ColumnMetaData(
                      Type.INT96,
                      List.of(Encoding.PLAIN),
                      path,
                      CompressionCodec.UNCOMPRESSED,
                      values.length,
                      size,
                      size,
                      start)));
    }
    List<SchemaElement> schema =
        List.of(
            new SchemaElement("schema").setNum_children(2),
            required("ts").setType(Type.INT96),
            required("r").setNum_children(1),
            required("inner_ts").setType(Type.INT96));
    FileMetaData footer =
        new FileMetaData(
            1, schema, values.length, List.of(new RowGroup(chunks, file.size(), values.length)));
    if (spark) {
      footer.addToKey_value_metadata(new KeyValue("org.apache.spark.version").setValue("4.0.0"));
    }
    int start = file.size();
    Util.writeFileMetaData(footer, file);
    file.write(
        ByteBuffer.allocate(4).order(ByteOrder.LITTLE_ENDIAN).putInt(file.size() - start).array());
    file.write(magic);
    Files.write(folder.resolve("t.parquet"), file.toByteArray());
  }

  private static SchemaElement required(String name) {
    return new SchemaElement(name).setRepetition_type(FieldRepetitionType.REQUIRED);
  }
}
