package io.lancejdbc.engine.function.condition;

import io.lancejdbc.engine.column.BytesColumn;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/** Tests strings for equality with a constant, by their length and first eight bytes at once. */
final class TextMatcher extends RowMatcher {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private final byte[] constant;
  private final long prefix;
  private final long prefixMask;
  private final boolean equal;

  TextMatcher(Expression operand, boolean equal, String text, ExecutionContext context) {
    super(List.of(Evaluators.compileBound(operand, context)));
    this.equal = equal;
    constant = text.getBytes(StandardCharsets.UTF_8);
    prefix = (long) WORDS.get(Arrays.copyOf(constant, Long.BYTES), 0);
    prefixMask = constant.length < Long.BYTES ? (1L << (Byte.SIZE * constant.length)) - 1 : -1;
  }

  @Override
  int match(List<HeapColumn> operands, int size, boolean wanted, int[] rowsOut) {
    BytesColumn column = operands.get(0).bytes();
    byte[] data = column.data();
    int[] starts = column.starts();
    int[] lengths = column.lengths();
    int length = constant.length;
    int lastWord = data.length - Long.BYTES;
    int flip = wanted == equal ? 1 : 0;
    int count = 0;
    for (int row = 0; row < size; row++) {
      int start = starts[row];
      boolean wordFits = start <= lastWord;
      long difference = lengths[row] ^ length;
      if (wordFits) {
        difference |= ((long) WORDS.get(data, start) & prefixMask) ^ prefix;
      }
      if ((!wordFits || length > Long.BYTES) && difference == 0) {
        difference = Arrays.equals(data, start, start + length, constant, 0, length) ? 0 : 1;
      }
      rowsOut[count] = row;
      count += (int) ((difference | -difference) >>> 63) ^ flip;
    }
    return count;
  }
}
