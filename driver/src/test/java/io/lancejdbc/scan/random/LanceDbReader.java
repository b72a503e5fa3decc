package io.lancejdbc.scan.random;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.engine.memory.ArrowMemory;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.complex.BaseListVector;
import org.apache.arrow.vector.complex.LargeListVector;
import org.apache.arrow.vector.complex.StructVector;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;

/** Reads with LanceDB, in a Node process, and expects a table's input. */
final class LanceDbReader implements AutoCloseable {
  private static final Path SCRIPT = Path.of("..", "src", "test", "lancedb", "reader.mjs");

  private final Path output;
  private final Process node;
  private final BufferedReader answers;

  LanceDbReader(Path directory, Path output) throws IOException {
    this.output = output;
    node =
        new ProcessBuilder("node", SCRIPT.toString(), directory.toString(), output.toString())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    answers = node.inputReader(StandardCharsets.UTF_8);
  }

  void check(RandomTable table, Field column) throws IOException, SQLException {
    List<Object> ids = read(table.name, "id");
    List<Object> found = read(table.name, column.getName());
    assertThat(ids.stream().map(id -> ((BigDecimal) id).intValue()).sorted())
        .containsExactlyElementsOf(table.ids());
    assertThat(found).hasSameSizeAs(ids);
    for (int row = 0; row < ids.size(); row++) {
      Object input = table.columns().get(column).get(((BigDecimal) ids.get(row)).intValue());
      String difference = Values.difference(withBlobSizes(column, input), found.get(row));
      if (difference != null) {
        throw new AssertionError(
            table.name + " at id " + ids.get(row) + ": " + column + difference);
      }
    }
  }

  private List<Object> read(String table, String column) throws IOException {
    OutputStream requests = node.getOutputStream();
    requests.write(Leaves.utf8(table + "\t" + column + "\n"));
    requests.flush();
    String answer = answers.readLine();
    assertThat(answer).as("LanceDB's batches of %s.%s", table, column).matches("\\d+");
    List<Object> values = new ArrayList<>();
    for (int i = 0; i < Integer.parseInt(answer); i++) {
      try (BufferAllocator allocator = ArrowMemory.newRootAllocator();
          ArrowFileReader batch =
              new ArrowFileReader(
                  Files.newByteChannel(output.resolve(String.valueOf(i))), allocator)) {
        assertThat(batch.loadNextBatch()).isTrue();
        FieldVector vector = batch.getVectorSchemaRoot().getVector(0);
        values.addAll(range(vector, 0, vector.getValueCount(), batch));
      }
    }
    return values;
  }

  private static Object get(FieldVector vector, int index, DictionaryProvider dictionaries) {
    if (vector.isNull(index)) {
      return null;
    }
    DictionaryEncoding encoding = vector.getField().getDictionary();
    if (encoding != null) {
      int code = (int) ((BaseIntVector) vector).getValueAsLong(index);
      return Values.get(dictionaries.lookup(encoding.getId()).getVector(), code);
    }
    List<FieldVector> children = vector.getChildrenFromFields();
    if (vector instanceof StructVector struct) {
      return struct.getChild("position") == null
          ? RandomColumn.list(children.size(), i -> get(children.get(i), index, dictionaries))
          : Values.get(struct.getChild("size"), index);
    }
    if (vector instanceof BaseListVector list) {
      return range(
          children.get(0),
          list.getElementStartIndex(index),
          list.getElementEndIndex(index),
          dictionaries);
    }
    if (vector instanceof LargeListVector list) {
      return range(
          children.get(0),
          list.getElementStartIndex(index),
          list.getElementEndIndex(index),
          dictionaries);
    }
    return Values.get(vector, index);
  }

  private static List<Object> range(
      FieldVector items, long start, long end, DictionaryProvider dictionaries) {
    return RandomColumn.list((int) (end - start), i -> get(items, (int) start + i, dictionaries));
  }

  /** A scan by LanceDB gives the descriptions of blobs. */
  private static Object withBlobSizes(Field field, Object value) {
    if (value instanceof ByteBuffer bytes && RandomSchema.isBlob(field)) {
      return BigDecimal.valueOf(bytes.remaining());
    }
    if (value instanceof List<?> parts) {
      List<Field> children = field.getChildren();
      return RandomColumn.list(
          parts.size(), i -> withBlobSizes(children.get(i % children.size()), parts.get(i)));
    }
    return value;
  }

  @Override
  public void close() {
    node.destroy();
  }
}
