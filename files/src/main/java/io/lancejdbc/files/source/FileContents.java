package io.lancejdbc.files.source;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.storage.TableColumn;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One file whose layout is known. Any number of threads may read it. */
public interface FileContents {
  /** Where the names of a file's columns come from. */
  enum Naming {
    /** The format names every value, and their order means nothing. */
    KEYS,
    /** A header, or a schema. */
    HEADER,
    /** The first row is assumed to be a header, although it looks like the other rows. */
    PRESUMED,
    /** There is no header, so the names are generated. */
    NONE
  }

  /** A column that has one value in a whole file. */
  record Partition(@Nullable String text, DataType type) {}

  SourceFile file();

  List<String> names();

  Naming naming();

  long rowCount();

  DataType type(int column);

  /** Returns the value of a column that is not stored in the file, and so cannot be read. */
  default @Nullable Partition partition(int column) {
    return null;
  }

  /** Names the rows that were read as data, although they look like something else. */
  default List<String> warnings() {
    return List.of();
  }

  /** Streams some columns, each converted to its target. Work waits for the first use. */
  Operator read(List<Integer> columns, List<TableColumn> targets, ExecutionContext context);
}
