package io.lancejdbc.jdbc.arrow;

import io.lancejdbc.api.LanceArrow;
import io.lancejdbc.api.LanceStream;
import io.lancejdbc.engine.arrow.ArrowColumn;
import io.lancejdbc.engine.arrow.ArrowTypes;
import io.lancejdbc.engine.memory.ArrowMemory;
import io.lancejdbc.engine.text.ValueText;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.c.ArrowArrayStream;
import org.apache.arrow.c.Data;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.duckdb.DuckDBConnection;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A connection to an empty folder, and a consumer whose allocator must end up empty. */
abstract class ArrowFixture {
  @TempDir Path folder;
  BufferAllocator allocator;
  Connection connection;
  LanceArrow arrow;

  @BeforeEach
  void connect() throws SQLException {
    allocator = ArrowMemory.newRootAllocator();
    connection = Sql.connect(folder, "time_zone=UTC");
    arrow = connection.unwrap(LanceArrow.class);
  }

  @AfterEach
  void disconnect() throws SQLException {
    connection.close();
    allocator.close();
  }

  ArrowReader importing(LanceStream stream) {
    return Data.importArrayStream(allocator, ArrowArrayStream.wrap(stream.address()));
  }

  /** Reads and closes a stream. */
  List<List<String>> rows(LanceStream stream) throws IOException {
    try (stream) {
      return rows(importing(stream));
    }
  }

  /** Reads and closes a reader, and gives its values as {@code getString} would. */
  static List<List<String>> rows(ArrowReader reader) throws IOException {
    try (reader) {
      List<List<String>> rows = new ArrayList<>();
      while (reader.loadNextBatch()) {
        rows.addAll(rows(reader.getVectorSchemaRoot(), reader));
      }
      return rows;
    }
  }

  static List<List<String>> rows(VectorSchemaRoot root, DictionaryProvider dictionaries) {
    List<List<String>> rows = new ArrayList<>();
    IntStream.range(0, root.getRowCount()).forEach(row -> rows.add(new ArrayList<>()));
    for (FieldVector vector : root.getFieldVectors()) {
      DataType type = ArrowTypes.of(vector.getField());
      ArrowColumn column = ArrowColumn.of(vector, type, dictionaries);
      for (int row = 0; row < rows.size(); row++) {
        Object value = column.get(row);
        rows.get(row).add(value == null ? null : ValueText.format(value, type, ZoneOffset.UTC));
      }
    }
    return rows;
  }

  /** Lets DuckDB query a stream as the table {@code s}, and closes the stream. */
  static List<List<String>> duckDb(LanceStream stream, String sql) throws SQLException {
    try (stream;
        Connection duck = DriverManager.getConnection("jdbc:duckdb:")) {
      duck.unwrap(DuckDBConnection.class)
          .registerArrowStream("s", ArrowArrayStream.wrap(stream.address()));
      return Sql.rows(duck, sql);
    }
  }
}
