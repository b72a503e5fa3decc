import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.Float4Vector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.FixedSizeListVector;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.postgresql.PGConnection;
import org.postgresql.copy.PGCopyOutputStream;

/** The rows of table {@code vectors} for a bulk load: as Arrow batches, or in PostgreSQL's form. */
final class VectorBatches extends ArrowReader {
  private static final int BATCH_ROWS = 8_192;
  private static final int VECTOR_BYTES = SearchData.DIMENSION * Float.BYTES;

  private final float[][] vectors;
  private int next;

  VectorBatches(BufferAllocator allocator, float[][] vectors) {
    super(allocator);
    this.vectors = vectors;
  }

  /** Loads the rows by binary COPY, which is PostgreSQL's fastest way. */
  static void copy(float[][] vectors, Connection postgres) throws SQLException, IOException {
    PGCopyOutputStream copy =
        new PGCopyOutputStream(
            postgres.unwrap(PGConnection.class), "COPY vectors FROM STDIN (FORMAT binary)");
    try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(copy, 1 << 16))) {
      out.write("PGCOPY\n\377\r\n\0".getBytes(StandardCharsets.ISO_8859_1));
      out.writeLong(0);
      ByteBuffer row = ByteBuffer.allocate(26 + VECTOR_BYTES);
      for (int id = 0; id < vectors.length; id++) {
        row.clear().putShort((short) 3).putInt(4).putInt(id).putInt(4).putInt(SearchData.kind(id));
        row.putInt(4 + VECTOR_BYTES).putShort((short) SearchData.DIMENSION).putShort((short) 0);
        row.asFloatBuffer().put(vectors[id]);
        out.write(row.array());
      }
      out.writeShort(-1);
    }
  }

  @Override
  public boolean loadNextBatch() throws IOException {
    int count = Math.min(BATCH_ROWS, vectors.length - next);
    VectorSchemaRoot root = getVectorSchemaRoot();
    root.getFieldVectors().forEach(vector -> vector.setInitialCapacity(BATCH_ROWS));
    root.allocateNew();
    FixedSizeListVector lists = (FixedSizeListVector) root.getVector("v");
    Float4Vector elements = (Float4Vector) lists.getDataVector();
    elements.getValidityBuffer().setOne(0L, (long) count * SearchData.DIMENSION / Byte.SIZE);
    ByteBuffer data =
        elements.getDataBuffer().nioBuffer(0, count * VECTOR_BYTES).order(ByteOrder.nativeOrder());
    for (int row = 0; row < count; row++, next++) {
      ((IntVector) root.getVector("id")).set(row, next);
      ((IntVector) root.getVector("kind")).set(row, SearchData.kind(next));
      lists.setNotNull(row);
      data.asFloatBuffer().put(row * SearchData.DIMENSION, vectors[next]);
    }
    root.setRowCount(count);
    return count > 0;
  }

  @Override
  public long bytesRead() {
    return (long) next * VECTOR_BYTES;
  }

  @Override
  protected void closeReadSource() {}

  @Override
  protected Schema readSchema() {
    ArrowType integer = new ArrowType.Int(Integer.SIZE, true);
    Field item = Field.nullable("item", new ArrowType.FloatingPoint(FloatingPointPrecision.SINGLE));
    FieldType list = FieldType.nullable(new ArrowType.FixedSizeList(SearchData.DIMENSION));
    return new Schema(
        List.of(
            Field.nullable("id", integer),
            Field.nullable("kind", integer),
            new Field("v", list, List.of(item))));
  }
}
