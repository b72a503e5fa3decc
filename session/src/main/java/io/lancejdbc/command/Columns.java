package io.lancejdbc.command;

import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.plan.ResultColumn;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Builds the result columns of commands. */
public final class Columns {
  private Columns() {}

  public static List<ResultColumn> text(String... labels) {
    return Stream.of(labels).map(label -> new ResultColumn(label, DataType.VARCHAR)).toList();
  }

  public static List<ResultColumn> numbers(String... labels) {
    return Stream.of(labels).map(label -> new ResultColumn(label, DataType.BIGINT)).toList();
  }

  public static Command.Rows row(long... numbers) {
    return new Command.Rows(List.of(BoxedValues.listOf(LongStream.of(numbers).boxed().toArray())));
  }

  public static Command.Rows lines(List<String> lines) {
    return new Command.Rows(lines.stream().map(line -> BoxedValues.listOf(line)).toList());
  }

  public static String yesOrNo(boolean flag) {
    return flag ? "YES" : "NO";
  }
}
