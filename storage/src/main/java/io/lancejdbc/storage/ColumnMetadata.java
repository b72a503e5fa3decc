package io.lancejdbc.storage;

import io.lancejdbc.engine.arrow.ArrowTypes;
import io.lancejdbc.format.arrow.FieldKinds;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.arrow.vector.types.pojo.Field;

/** The keys under which Lance's metadata holds what SQL declares. */
public final class ColumnMetadata {
  /** Of a field, and of a table. */
  public static final String COMMENT = "comment";

  /** The SQL text of a field's default. */
  public static final String DEFAULT = "lance-jdbc:default";

  /** A field's {@link Identity}, as JSON. */
  public static final String IDENTITY = "lance-jdbc:identity";

  public static final String PRIMARY_KEY = FieldKinds.PRIMARY_KEY;
  public static final String KEY_POSITION = FieldKinds.KEY_POSITION;

  private ColumnMetadata() {}

  public static List<TableColumn> columnsOf(List<Field> fields) {
    List<TableColumn> columns = new ArrayList<>();
    for (Field field : fields) {
      Map<String, String> metadata = field.getMetadata();
      columns.add(
          new TableColumn(
              field.getName(),
              ArrowTypes.of(field),
              field.isNullable(),
              metadata.get(COMMENT),
              metadata.get(DEFAULT),
              Identity.parse(metadata.get(IDENTITY))));
    }
    return List.copyOf(columns);
  }

  /** Returns the metadata of the primary key's column at a position, from 0. */
  public static Map<String, String> ofKeyColumn(int position) {
    return Map.of(PRIMARY_KEY, "true", KEY_POSITION, String.valueOf(position + 1));
  }

  /** Tells whether LanceDB fills a column by a rule, whenever it is refreshed. */
  public static boolean isComputed(Field column) {
    return "true".equals(column.getMetadata().get("computed_column"));
  }
}
