package io.lancejdbc.storage.rows;

import io.lancejdbc.engine.column.BlobValue;
import java.util.List;
import org.apache.arrow.vector.FieldVector;

/** A batch as the driver's own file writer takes it. The vectors name blobs by their places. */
public record VectorRows(List<FieldVector> vectors, List<BlobValue> blobs)
    implements AutoCloseable {
  @Override
  public void close() {
    vectors.forEach(FieldVector::close);
  }
}
