package io.lancejdbc.command;

import io.lancejdbc.command.core.Command;
import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.plan.ResultColumn;
import java.util.List;
import java.util.stream.Stream;

/** Builds the result columns of commands. */
final class Columns {
  private Columns() {}

  static List<ResultColumn> text(String... labels) {
    return Stream.of(labels).map(label -> new ResultColumn(label, DataType.VARCHAR)).toList();
  }

  static Command.Rows lines(List<String> lines) {
    return new Command.Rows(lines.stream().map(line -> BoxedValues.listOf(line)).toList());
  }

  static String yesOrNo(boolean flag) {
    return flag ? "YES" : "NO";
  }
}
