package io.lancejdbc.files.json;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.json.JsonValues;
import io.lancejdbc.engine.type.DataType;
import java.io.IOException;
import java.io.Writer;
import java.time.ZoneId;
import java.util.List;

/** Writes each row as an object on a line of its own. */
public final class JsonWriter {
  private JsonWriter() {}

  public static void write(
      List<String> names, Operator rows, boolean array, ZoneId zone, Writer out)
      throws IOException {
    List<String> keys =
        names.stream().map(name -> JsonValues.toJson(name, DataType.VARCHAR, zone) + ":").toList();
    out.write(array ? "[" : "");
    String before = array ? "\n{" : "{";
    for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
      Batch decoded = batch.decode();
      for (int row = 0; row < decoded.size(); row++) {
        for (int i = 0; i < keys.size(); i++) {
          Column column = decoded.column(i);
          out.write(i == 0 ? before : ",");
          out.write(keys.get(i));
          out.write(JsonValues.toJson(column.get(row), column.type(), zone));
        }
        out.write(array ? "}" : "}\n");
        before = array ? ",\n{" : "{";
      }
    }
    out.write(array ? "\n]\n" : "");
  }
}
