package io.lancejdbc.format.scan;

import io.lancejdbc.engine.arrow.ArrowTypes;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.format.table.SchemaField;
import java.util.List;

/** What a scan can return of a row. */
public sealed interface ScanColumn {
  DataType type();

  /** A column, or a field that a column and structs within it lead to. */
  record Stored(List<SchemaField> path, @Override DataType type) implements ScanColumn {
    public static Stored of(SchemaField column) {
      return new Stored(List.of(column), ArrowTypes.of(column.field()));
    }
  }

  /** What is known of a row without its data files. */
  enum Position implements ScanColumn {
    ADDRESS,
    FRAGMENT_ID,
    STABLE_ID;

    @Override
    public DataType type() {
      return DataType.BIGINT;
    }
  }
}
