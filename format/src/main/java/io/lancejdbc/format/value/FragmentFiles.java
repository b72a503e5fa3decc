package io.lancejdbc.format.value;

import io.lancejdbc.engine.column.BlobValue;
import io.lancejdbc.format.codec.Scratch;
import io.lancejdbc.format.file.Expect;
import io.lancejdbc.format.file.FileInput;
import io.lancejdbc.format.file.StoredColumn;
import io.lancejdbc.format.table.SchemaField;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The open files of a fragment, from which one stream builds its readers. */
public interface FragmentFiles {
  /** A column of one of the files. */
  record Located(FileInput input, int index) {
    public StoredColumn column() throws IOException {
      return input.file().column(index);
    }
  }

  /** Returns the column that a field's id names; null if no file of the fragment holds one. */
  default @Nullable Located find(SchemaField field) throws IOException {
    List<Located> all = findAll(field);
    Expect.that(all.size() <= 1, "two columns of a fragment hold one field");
    return all.isEmpty() ? null : all.get(0);
  }

  /** In version 2.0 a struct or list has a column in each file that holds a part of it. */
  List<Located> findAll(SchemaField field) throws IOException;

  /** Returns the number of rows, the deleted ones included. */
  int rows();

  Scratch scratch();

  /** Returns a value that reads its bytes when they are asked for. */
  BlobValue blob(BlobAddress address);
}
