package io.lancejdbc.engine.function.math;

import io.lancejdbc.engine.cast.Numbers;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Kernels;
import io.lancejdbc.engine.function.FunctionDefinition;
import io.lancejdbc.engine.function.FunctionInfo;
import io.lancejdbc.engine.function.FunctionRegistry;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.function.Invocation;
import io.lancejdbc.engine.type.DataType;
import java.util.List;
import java.util.function.LongBinaryOperator;

/** Bitwise operators and shifts, on integers in two's complement. */
public final class BitOperators {
  private BitOperators() {}

  public static void register(FunctionRegistry registry) {
    FunctionInfo.Category category = FunctionInfo.Category.NUMERIC;
    for (FunctionDefinition definition :
        List.of(
            registry.define("&", category, "bitand"),
            registry.define("|", category, "bitor"),
            registry.define("xor", category, "bitxor"),
            registry.define("<<", category, "leftshift", "shiftleft"),
            registry.define(">>", category, "rightshift", "shiftright"))) {
      definition.resolver("integer, integer", BitOperators::resolve).expects(DataType.BIGINT);
    }
    registry
        .define("bitnot", category, "~")
        .resolver(
            "integer",
            call -> {
              call.requireCount(1, 1);
              return Functions.call("xor", integer(call, 0), Constant.of(-1));
            })
        .expects(DataType.BIGINT);
  }

  private static Expression resolve(Invocation call) {
    call.requireCount(2, 2);
    Expression left = integer(call, 0);
    Expression right = integer(call, 1);
    boolean shift = call.name().equals("<<") || call.name().equals(">>");
    DataType type = Arithmetic.integerResult(left.type(), (shift ? left : right).type());
    LongBinaryOperator operator =
        switch (call.name()) {
          case "&" -> (a, b) -> a & b;
          case "|" -> (a, b) -> a | b;
          case "xor" -> (a, b) -> a ^ b;
          case "<<" -> (value, bits) -> shiftLeft(value, distance(bits), type);
          default -> (value, bits) -> value >> Math.min(distance(bits), Long.SIZE - 1);
        };
    return call.call(
        type,
        List.of(left, right),
        (bound, context) ->
            Kernels.columnWise(
                bound,
                context,
                (columns, size) ->
                    Kernels.zipLongs(
                        columns.get(0).longs(), columns.get(1).longs(), type, operator)));
  }

  private static Expression integer(Invocation call, int index) {
    return call.type(index).isInteger() ? call.argument(index) : call.as(index, DataType.BIGINT);
  }

  private static long shiftLeft(long value, long bits, DataType type) {
    long shifted = bits < Long.SIZE ? value << bits : 0;
    if (shifted >> bits != value
        || shifted < Numbers.minStored(type)
        || shifted > Numbers.maxStored(type)) {
      throw Numbers.outOfRange(value + " << " + bits, type);
    }
    return shifted;
  }

  private static long distance(long bits) {
    if (bits < 0) {
      throw SqlState.INVALID_ARGUMENT.error(
          "Cannot shift by " + bits + " bits; shift the other way");
    }
    return bits;
  }
}
