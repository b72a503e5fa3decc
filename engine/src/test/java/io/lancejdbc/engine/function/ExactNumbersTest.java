package io.lancejdbc.engine.function;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.ExecutionSettings;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.ExpressionText;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.function.condition.Condition;
import io.lancejdbc.engine.type.DataType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Checks integer and decimal kernels against BigDecimal, with garbage stored under every NULL. */
class ExactNumbersTest {
  private static final int ROWS = 6;
  private static final int ROUNDS = 4000;
  private static final long[] GARBAGE = {0, -1, Long.MIN_VALUE, Long.MAX_VALUE};
  private static final List<DataType> TYPES =
      List.of(
          DataType.TINYINT,
          DataType.SMALLINT,
          DataType.INTEGER,
          DataType.BIGINT,
          DataType.decimal(4, 4),
          DataType.decimal(15, 2),
          DataType.decimal(18, 0),
          DataType.decimal(20, 0),
          DataType.decimal(38, 0),
          DataType.decimal(38, 10),
          DataType.decimal(38, 38));

  private final Random random = new Random(20300101);
  private final ExecutionContext context =
      new ExecutionContext(
          new ExecutionSettings(ZoneOffset.UTC, "main", 1, 1 << 26, Path.of(".")),
          List.of(),
          new Cancellation(),
          Map.of());

  @Test
  void arithmeticIsExactOrFails() {
    for (int round = 0; round < 5 * ROUNDS; round++) {
      Batch batch = batch();
      List<Expression> operands = operands(batch);
      String operator = List.of("+", "-", "*", "/", "%").get(round % 5);
      Expression call = Functions.call(operator, operands);
      DataType type = call.type();
      check(
          call,
          operands,
          batch,
          (a, b) ->
              switch (operator) {
                case "+" -> a.add(b);
                case "-" -> a.subtract(b);
                case "*" -> a.multiply(b);
                case "%" -> a.remainder(b);
                default ->
                    a.divide(
                        b,
                        type.scale(),
                        type.isInteger() ? RoundingMode.DOWN : RoundingMode.HALF_UP);
              });
    }
  }

  @Test
  void comparesStoredDecimalsOfMoreThan38Digits() {
    DataType type = DataType.decimal(76, 38);
    List<List<Object>> rows =
        Stream.of(-7, 0, 5, 9).map(n -> List.<Object>of(new BigDecimal(n).setScale(38))).toList();
    Batch batch = Batch.ofRows(List.of(type), rows);
    Map.of("<", 2, "<=", 3, "=", 1, "<>", 3, ">=", 2, ">", 1, "in", 1)
        .forEach(
            (name, count) -> {
              Expression test = Functions.call(name, new ColumnRef(0, type), Constant.of(5));
              assertEquals(count, Condition.compile(test, context).filter(batch).size(), name);
            });
  }

  @Test
  void castsRoundOrFail() {
    for (int round = 0; round < ROUNDS; round++) {
      Batch batch = batch();
      Expression column = new ColumnRef(0, batch.column(0).type());
      check(
          Casts.cast(column, batch.column(1).type()), List.of(column, column), batch, (a, b) -> a);
      Column doubles =
          Evaluators.compile(Casts.cast(column, DataType.DOUBLE), context).evaluate(batch);
      Column floats =
          Evaluators.compile(Casts.cast(column, DataType.REAL), context).evaluate(batch);
      for (int row = 0; row < ROWS; row++) {
        BigDecimal exact = value(column, batch, row);
        assertEquals(exact == null ? null : Double.valueOf(exact.toString()), doubles.get(row));
        assertEquals(
            exact == null ? null : (Double) (double) Float.parseFloat(exact.toString()),
            floats.get(row));
      }
    }
  }

  @Test
  void comparisonsAreExactAcrossScales() {
    for (int round = 0; round < ROUNDS; round++) {
      Batch batch = batch();
      List<Expression> operands = operands(batch);
      for (String operator : List.of("=", "<>", "<", "<=", ">", ">=", "in")) {
        Expression call = Functions.call(operator, operands);
        List<Boolean> expected = new ArrayList<>();
        for (int row = 0; row < ROWS; row++) {
          BigDecimal a = value(operands.get(0), batch, row);
          BigDecimal b = value(operands.get(1), batch, row);
          expected.add(
              a == null || b == null
                  ? null
                  : operator
                      .replace("in", "=")
                      .contains(List.of("<", "=", ">").get(a.compareTo(b) + 1)));
        }
        String description = ExpressionText.of(call) + " over " + rows(batch);
        Column result = Evaluators.compile(call, context).evaluate(batch);
        assertEquals(
            expected, IntStream.range(0, ROWS).mapToObj(result::get).toList(), description);
        assertEquals(positions(expected, true), selected(call, batch), description);
        assertEquals(
            positions(expected, false), selected(Functions.call("not", call), batch), description);
      }
    }
  }

  private void check(
      Expression call, List<Expression> operands, Batch batch, BinaryOperator<BigDecimal> model) {
    String description = ExpressionText.of(call) + " as " + call.type() + " over " + rows(batch);
    Evaluator evaluator = Evaluators.compile(call, context);
    List<BigDecimal> expected = new ArrayList<>();
    for (int row = 0; row < ROWS; row++) {
      BigDecimal a = value(operands.get(0), batch, row);
      BigDecimal b = value(operands.get(1), batch, row);
      SqlState failure = null;
      try {
        BigDecimal result =
            a == null || b == null
                ? null
                : model.apply(a, b).setScale(call.type().scale(), RoundingMode.HALF_UP);
        failure =
            result == null
                    || (fits(result.unscaledValue(), call.type()) && !vanishes(call, a, result))
                ? null
                : SqlState.NUMERIC_OVERFLOW;
        expected.add(result);
      } catch (ArithmeticException e) {
        failure = SqlState.DIVISION_BY_ZERO;
      }
      if (failure != null) {
        assertEquals(
            failure,
            assertThrows(QueryException.class, () -> evaluator.evaluate(batch), description)
                .state(),
            description);
        return;
      }
    }
    Column result = evaluator.evaluate(batch);
    assertEquals(
        expected,
        IntStream.range(0, ROWS).mapToObj(row -> decimal(result.get(row))).toList(),
        description);
  }

  private static boolean vanishes(Expression call, BigDecimal dividend, BigDecimal result) {
    return Expressions.isCall(call, "/")
        && !call.type().isInteger()
        && dividend.signum() != 0
        && result.signum() == 0;
  }

  private List<Integer> selected(Expression condition, Batch batch) {
    int[] rows = new int[ROWS];
    return Arrays.stream(rows, 0, Condition.compile(condition, context).select(batch, rows))
        .boxed()
        .toList();
  }

  private static List<Integer> positions(List<Boolean> truths, Boolean wanted) {
    return IntStream.range(0, ROWS).filter(row -> wanted.equals(truths.get(row))).boxed().toList();
  }

  private static List<List<Object>> rows(Batch batch) {
    return IntStream.range(0, ROWS).mapToObj(batch::row).toList();
  }

  private static BigDecimal value(Expression operand, Batch batch, int row) {
    return decimal(
        operand instanceof Constant constant
            ? constant.value()
            : batch.column(((ColumnRef) operand).index()).get(row));
  }

  private static BigDecimal decimal(Object boxed) {
    return boxed == null ? null : new BigDecimal(boxed.toString());
  }

  private static boolean fits(BigInteger unscaled, DataType type) {
    return type.isInteger()
        ? unscaled.bitLength() < Byte.SIZE << TYPES.indexOf(type)
        : unscaled.abs().compareTo(BigInteger.TEN.pow(type.precision())) < 0;
  }

  private List<Expression> operands(Batch batch) {
    List<Expression> operands = new ArrayList<>();
    for (int i = 0; i < 2; i++) {
      Column column = batch.column(i);
      operands.add(
          random.nextInt(3) == 0
              ? new Constant(column.get(0), column.type())
              : new ColumnRef(i, column.type()));
    }
    return operands;
  }

  private Batch batch() {
    return new Batch(List.of(column(), column()), ROWS);
  }

  private Column column() {
    DataType type = TYPES.get(random.nextInt(TYPES.size()));
    int maxBits = List.of(3, 8, 31, 33, 64, 127).get(random.nextInt(6));
    List<Object> values = new ArrayList<>();
    while (values.size() < ROWS) {
      int bits = random.nextInt(maxBits + 1);
      BigInteger magnitude =
          switch (random.nextInt(3)) {
            case 0 -> new BigInteger(bits, random);
            case 1 -> BigInteger.ONE.shiftLeft(random.nextBoolean() ? bits : maxBits - 1);
            default -> BigInteger.TEN.pow(random.nextBoolean() ? bits / 3 : type.scale());
          };
      BigInteger near = magnitude.subtract(BigInteger.valueOf(random.nextInt(2)));
      BigInteger unscaled = random.nextBoolean() ? near : near.negate();
      if (random.nextInt(8) == 0) {
        values.add(null);
      } else if (fits(unscaled, type)) {
        values.add(
            type.isInteger()
                ? (Object) unscaled.longValue()
                : new BigDecimal(unscaled, type.scale()));
      }
    }
    HeapColumn column = HeapColumn.of(type, values);
    for (int row = 0; row < ROWS; row++) {
      if (column.isNull(row) && column instanceof LongColumn longs) {
        longs.values()[row] = GARBAGE[random.nextInt(GARBAGE.length)];
      }
    }
    return column;
  }
}
