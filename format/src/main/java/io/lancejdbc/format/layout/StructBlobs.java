package io.lancejdbc.format.layout;

import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.format.file.FileInput;
import io.lancejdbc.format.file.Rows;
import io.lancejdbc.format.value.BlobDescriptions;
import io.lancejdbc.format.value.Boxed;
import io.lancejdbc.format.value.FragmentFiles;
import java.io.IOException;
import java.util.List;
import java.util.Objects;

/** Reads blobs that are declared as structs, whose column describes where their bytes lie. */
record StructBlobs(LeafColumn column, FileInput input, FragmentFiles files)
    implements FieldTree.Node {
  @Override
  public Nested read(Rows rows) throws IOException {
    Nested read = column.read(rows);
    HeapColumn descriptions = read.values().decode();
    HeapColumn blobs =
        Boxed.column(
            DataType.BLOB,
            descriptions.size(),
            descriptions.nulls(),
            row ->
                files.blob(
                    BlobDescriptions.address(
                        (List<?>) Objects.requireNonNull(descriptions.get(row)), input)));
    return new Nested(blobs, read.nesting());
  }
}
