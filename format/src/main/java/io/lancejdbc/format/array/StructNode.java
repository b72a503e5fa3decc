package io.lancejdbc.format.array;

import com.google.common.math.LongMath;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.NestedColumn;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.format.value.Boxed;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Structs whose fields have columns of their own. Version 2.0 cannot store a NULL struct. */
record StructNode(DataType type, List<Node> fields) implements Node {
  private long ownBytes() {
    return (2L + fields.size()) * Boxed.VALUE_BYTES;
  }

  @Override
  public long readableEnd(long row) {
    return fields.stream().mapToLong(field -> field.readableEnd(row)).min().orElse(Long.MAX_VALUE);
  }

  @Override
  public long rowBytes(long row) throws IOException {
    long bytes = ownBytes();
    for (Node field : fields) {
      bytes = LongMath.saturatedAdd(bytes, field.rowBytes(row));
    }
    return bytes;
  }

  @Override
  public double heapBytes(Runs rows) throws IOException {
    double bytes = (double) rows.count() * ownBytes();
    for (Node field : fields) {
      bytes += field.heapBytes(rows);
    }
    return bytes;
  }

  @Override
  public long storedBytes() {
    return fields.stream().mapToLong(Node::storedBytes).sum();
  }

  @Override
  public boolean mayHaveNulls(long row) {
    return false;
  }

  @Override
  public void plan(Runs rows) throws IOException {
    for (Node field : fields) {
      field.plan(rows);
    }
  }

  @Override
  public Column read(Runs rows) throws IOException {
    List<Column> columns = new ArrayList<>();
    for (Node field : fields) {
      columns.add(field.read(rows));
    }
    return NestedColumn.structs(type, (int) rows.count(), null, columns);
  }
}
