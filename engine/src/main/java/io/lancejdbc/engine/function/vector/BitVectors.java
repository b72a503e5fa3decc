package io.lancejdbc.engine.function.vector;

import static io.lancejdbc.engine.expr.Kernels.rowWise;
import static io.lancejdbc.engine.function.FunctionInfo.Category.NUMERIC;
import static io.lancejdbc.engine.type.DataType.DOUBLE;

import com.google.common.math.IntMath;
import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.function.FunctionDefinition;
import io.lancejdbc.engine.function.FunctionRegistry;
import io.lancejdbc.engine.function.Invocation;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.RoundingMode;
import java.nio.ByteOrder;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.ToDoubleBiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Functions of bit vectors. One is a binary string, or a list of bytes as Lance stores it; its
 * first bit is the highest of the first byte.
 */
public final class BitVectors {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());
  private static final int MAX_BITS = 1 << 26;

  private BitVectors() {}

  /** Tells whether a column of a type holds bit vectors. */
  public static boolean isBits(DataType type) {
    return type.kind() == TypeKind.VARBINARY || (type.isList() && type.element().isInteger());
  }

  static void register(FunctionRegistry registry) {
    define(registry.define("hamming_distance", NUMERIC), BitVectors::differing);
    define(registry.define("jaccard_distance", NUMERIC), BitVectors::jaccard);
    registry
        .define("binary_quantize", NUMERIC)
        .resolver(
            "vector",
            call ->
                call.call(
                    DataType.VARBINARY,
                    List.of(VectorOperands.only(call)),
                    VectorOperands.ofVector(
                        (vector, values) -> pack(vector.size(), i -> vector.getDouble(i) > 0))))
        .expects(DataType.array(DOUBLE));
    registry
        .define("to_bits", NUMERIC)
        .resolver("bits, count", BitVectors::sizing)
        .expects(DataType.VARBINARY, DataType.INTEGER);
  }

  private static void define(
      FunctionDefinition definition, ToDoubleBiFunction<byte[], byte[]> distance) {
    definition
        .resolver(
            "bits, bits",
            call -> {
              call.requireCount(2, 2);
              return call.call(
                  DOUBLE,
                  List.of(argument(call, 0), argument(call, 1)),
                  rowWise(values -> between(call.name(), values[0], values[1], distance)));
            })
        .expects(DataType.VARBINARY);
  }

  private static Expression argument(Invocation call, int index) {
    Expression bits = call.argument(index);
    DataType type = bits.type();
    DataType element = type.isList() ? type.element() : type;
    if (element.kind() == TypeKind.NULL || isBits(type) || type.kind() == TypeKind.VARCHAR) {
      return bits;
    }
    call.require(type.isList() && element.isNumeric());
    return Casts.cast(bits, DataType.array(DOUBLE));
  }

  private static @Nullable Double between(
      String function, Object left, Object right, ToDoubleBiFunction<byte[], byte[]> distance) {
    byte[] a = bytes(left);
    byte[] b = bytes(right);
    if (a == null || b == null) {
      return null;
    }
    if (left instanceof String digits && right instanceof String others) {
      VectorOperands.requireDimension(function, digits.length(), others.length());
    }
    VectorOperands.requireDimension(function, a.length * Byte.SIZE, b.length * Byte.SIZE);
    return distance.applyAsDouble(a, b);
  }

  private static Expression sizing(Invocation call) {
    call.requireCount(2, 2);
    return call.call(
        DataType.VARBINARY,
        List.of(argument(call, 0), call.as(1, DataType.INTEGER)),
        rowWise(
            values -> {
              long count = (Long) values[1];
              if (count < 1 || count > MAX_BITS) {
                throw SqlState.INVALID_ARGUMENT.error(
                    "The number of bits must be from 1 to " + MAX_BITS);
              }
              byte[] bytes = bytes(values[0]);
              return bytes == null ? null : pack((int) count, i -> isSet(bytes, i));
            }));
  }

  private static boolean isSet(byte[] bytes, int bit) {
    int at = bit / Byte.SIZE;
    return at < bytes.length && (bytes[at] & mask(bit)) != 0;
  }

  private static int mask(int bit) {
    return 0x80 >> (bit % Byte.SIZE);
  }

  private static byte[] pack(int count, IntPredicate set) {
    byte[] bytes = new byte[IntMath.divide(count, Byte.SIZE, RoundingMode.CEILING)];
    for (int bit = 0; bit < count; bit++) {
      if (set.test(bit)) {
        bytes[bit / Byte.SIZE] |= (byte) mask(bit);
      }
    }
    return bytes;
  }

  /** Reads bytes, a list of them or binary digits. Returns null if an element is NULL. */
  private static byte @Nullable [] bytes(Object value) {
    if (value instanceof String digits) {
      if (!digits.chars().allMatch(digit -> digit == '0' || digit == '1')) {
        throw SqlState.INVALID_TEXT.error("The text of a bit vector has only the digits 0 and 1");
      }
      return pack(digits.length(), i -> digits.charAt(i) == '1');
    }
    if (!(value instanceof List<?> list)) {
      return (byte[]) value;
    }
    byte[] bytes = new byte[list.size()];
    for (int i = 0; i < bytes.length; i++) {
      if (!(list.get(i) instanceof Number number)) {
        return null;
      }
      int whole = number.intValue();
      if (whole != number.doubleValue() || whole < Byte.MIN_VALUE || whole > 0xFF) {
        throw SqlState.NUMERIC_OVERFLOW.error(
            "Element " + (i + 1) + " of a bit vector is " + number + ", not a byte");
      }
      bytes[i] = (byte) whole;
    }
    return bytes;
  }

  private static double differing(byte[] left, byte[] right) {
    return count(left, right, false);
  }

  /** Two vectors without a set bit are at distance 1, as in pgvector. */
  private static double jaccard(byte[] left, byte[] right) {
    double shared = count(left, right, true);
    return shared == 0 ? 1 : 1 - shared / (shared + count(left, right, false));
  }

  /** Counts the bits that are set in both, or else those that are set in just one. */
  private static long count(byte[] left, byte[] right, boolean both) {
    long bits = 0;
    int i = 0;
    for (; i <= left.length - Long.BYTES; i += Long.BYTES) {
      long a = (long) WORDS.get(left, i);
      long b = (long) WORDS.get(right, i);
      bits += Long.bitCount(both ? a & b : a ^ b);
    }
    for (; i < left.length; i++) {
      bits += Integer.bitCount((both ? left[i] & right[i] : left[i] ^ right[i]) & 0xFF);
    }
    return bits;
  }
}
