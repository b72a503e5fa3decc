package io.lancejdbc.engine.function.string;

import static io.lancejdbc.engine.expr.Kernels.rowWise;
import static io.lancejdbc.engine.function.FunctionInfo.Category.STRING;
import static io.lancejdbc.engine.function.string.ByteKernels.cutting;
import static io.lancejdbc.engine.function.string.ByteKernels.range;
import static io.lancejdbc.engine.type.DataType.BIGINT;
import static io.lancejdbc.engine.type.DataType.BLOB;
import static io.lancejdbc.engine.type.DataType.VARBINARY;
import static io.lancejdbc.engine.type.DataType.VARCHAR;

import com.google.common.math.LongMath;
import io.lancejdbc.engine.column.BlobValue;
import io.lancejdbc.engine.column.BytesColumn;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.ResultSize;
import io.lancejdbc.engine.function.FunctionDefinition;
import io.lancejdbc.engine.function.FunctionRegistry;
import io.lancejdbc.engine.function.regex.RegexFunctions;
import io.lancejdbc.engine.function.string.ByteKernels.RangeFunction;
import io.lancejdbc.engine.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The functions that return a part of a value. */
final class SliceFunctions {
  private SliceFunctions() {}

  static void register(FunctionRegistry registry) {
    Call.Implementation text = cutting(SliceFunctions::substring);
    Call.Implementation binary = cutting(SliceFunctions::binarySubstring);
    Call.Implementation blob = rowWise(SliceFunctions::blobSubstring);
    registry
        .define("substring", STRING, "substr", "mid")
        .overload(VARCHAR, text, VARCHAR, BIGINT)
        .overload(VARCHAR, text, VARCHAR, BIGINT, BIGINT)
        .overload(VARCHAR, RegexFunctions::substring, VARCHAR, VARCHAR)
        .resolver(
            "VARBINARY or BLOB, BIGINT [, BIGINT]",
            invocation -> {
              invocation.requireCount(2, 3);
              boolean stored = invocation.type(0).kind() == TypeKind.BLOB;
              List<Expression> arguments = new ArrayList<>();
              for (int i = 0; i < invocation.count(); i++) {
                arguments.add(invocation.as(i, i > 0 ? BIGINT : stored ? BLOB : VARBINARY));
              }
              return invocation.call(VARBINARY, arguments, stored ? blob : binary);
            });
    registry
        .define("left", STRING)
        .overload(VARCHAR, cutting(SliceFunctions::left), VARCHAR, BIGINT);
    registry
        .define("right", STRING)
        .overload(VARCHAR, cutting(SliceFunctions::right), VARCHAR, BIGINT);
    defineTrim(registry.define("trim", STRING, "btrim"), true, true);
    defineTrim(registry.define("ltrim", STRING), true, false);
    defineTrim(registry.define("rtrim", STRING), false, true);
    registry
        .define("split_part", STRING)
        .overload(VARCHAR, cutting(SliceFunctions::splitPart), VARCHAR, VARCHAR, BIGINT);
    registry
        .define("substring_index", STRING)
        .overload(VARCHAR, cutting(SliceFunctions::substringIndex), VARCHAR, VARCHAR, BIGINT);
  }

  /** Returns how many units lie before a 1-based position. */
  private static long before(long from) {
    return from < 1 ? 0 : from - 1;
  }

  /** Returns how many of {@code count} units from a position lie at position 1 or later. */
  private static long kept(long from, long count) {
    if (count < 0) {
      throw SqlState.SUBSTRING_ERROR.error("A substring cannot have the negative length " + count);
    }
    return from < 1 ? before(from + count) : count;
  }

  private static RangeFunction substring(List<HeapColumn> arguments) {
    long[] from = arguments.get(1).longs().values();
    long[] count = arguments.size() > 2 ? arguments.get(2).longs().values() : null;
    return (data, start, end, row) -> {
      int first = Utf8.skip(data, start, end, before(from[row]));
      return range(
          first, count == null ? end : Utf8.skip(data, first, end, kept(from[row], count[row])));
    };
  }

  private static RangeFunction binarySubstring(List<HeapColumn> arguments) {
    long[] from = arguments.get(1).longs().values();
    long[] count = arguments.size() > 2 ? arguments.get(2).longs().values() : null;
    return (data, start, end, row) -> {
      int first = start + (int) Math.min(end - start, before(from[row]));
      long wanted = count == null ? end : kept(from[row], count[row]);
      return range(first, first + (int) Math.min(end - first, wanted));
    };
  }

  private static Object blobSubstring(Object[] values) {
    BlobValue blob = (BlobValue) values[0];
    long from = (long) values[1];
    long first = Math.min(blob.length(), before(from));
    long wanted = values.length > 2 ? kept(from, (long) values[2]) : Long.MAX_VALUE;
    long count = Math.min(blob.length() - first, wanted);
    new ResultSize("substring").add(count, 1);
    return blob.read(first, (int) count);
  }

  private static RangeFunction left(List<HeapColumn> arguments) {
    long[] counts = arguments.get(1).longs().values();
    return (data, start, end, row) ->
        range(
            start,
            counts[row] >= 0
                ? Utf8.skip(data, start, end, counts[row])
                : Utf8.skipBack(data, start, end, magnitude(counts[row])));
  }

  private static RangeFunction right(List<HeapColumn> arguments) {
    long[] counts = arguments.get(1).longs().values();
    return (data, start, end, row) ->
        range(
            counts[row] >= 0
                ? Utf8.skipBack(data, start, end, counts[row])
                : Utf8.skip(data, start, end, magnitude(counts[row])),
            end);
  }

  private static long magnitude(long negative) {
    return LongMath.saturatedSubtract(0, negative);
  }

  private static void defineTrim(FunctionDefinition definition, boolean leading, boolean trailing) {
    Call.Implementation trim =
        (call, context) ->
            cutting(arguments -> trim(arguments, leading, trailing, context.cancellation()))
                .compile(call, context);
    definition.overload(VARCHAR, trim, VARCHAR).overload(VARCHAR, trim, VARCHAR, VARCHAR);
  }

  private static RangeFunction trim(
      List<HeapColumn> arguments, boolean leading, boolean trailing, Cancellation cancellation) {
    BytesColumn characters = arguments.size() > 1 ? arguments.get(1).bytes() : null;
    return (data, start, end, row) -> {
      int first = start;
      int last = end;
      while (leading && first < last) {
        cancellation.check();
        int next = Utf8.next(data, first, last);
        if (!isTrimmed(data, first, next, characters, row)) {
          break;
        }
        first = next;
      }
      while (trailing && first < last) {
        cancellation.check();
        int previous = Utf8.previous(data, first, last);
        if (!isTrimmed(data, previous, last, characters, row)) {
          break;
        }
        last = previous;
      }
      return range(first, last);
    };
  }

  private static boolean isTrimmed(
      byte[] data, int start, int end, @Nullable BytesColumn characters, int row) {
    if (characters == null) {
      return data[start] == ' ';
    }
    int from = characters.starts()[row];
    int to = from + characters.lengths()[row];
    return Utf8.indexOf(characters.data(), from, to, data, start, end - start) >= 0;
  }

  private static RangeFunction splitPart(List<HeapColumn> arguments) {
    BytesColumn delimiter = arguments.get(1).bytes();
    long[] numbers = arguments.get(2).longs().values();
    return (data, start, end, row) -> {
      if (numbers[row] == 0) {
        throw SqlState.INVALID_ARGUMENT.error(
            "split_part counts from 1, or from -1 at the end; 0 is no part");
      }
      return part(data, start, end, delimiter, row, numbers[row]);
    };
  }

  private static RangeFunction substringIndex(List<HeapColumn> arguments) {
    BytesColumn delimiter = arguments.get(1).bytes();
    long[] numbers = arguments.get(2).longs().values();
    return (data, start, end, row) -> {
      long number = numbers[row];
      if (number == 0 || delimiter.lengths()[row] == 0) {
        return range(start, start);
      }
      long part = part(data, start, end, delimiter, row, number);
      return number > 0 ? range(start, (int) part) : range((int) (part >>> Integer.SIZE), end);
    };
  }

  /** Returns a numbered part, or an empty range at the string's edge if there are too few parts. */
  private static long part(
      byte[] data, int start, int end, BytesColumn delimiter, int row, long number) {
    int width = delimiter.lengths()[row];
    long wanted = number;
    if (number < 0) {
      wanted += 2;
      int at = partEnd(data, start, end, delimiter, row);
      while (at < end) {
        wanted++;
        at = partEnd(data, at + width, end, delimiter, row);
      }
      if (wanted < 1) {
        return range(start, start);
      }
    }
    int from = start;
    int to = partEnd(data, from, end, delimiter, row);
    for (long part = 1; part < wanted; part++) {
      if (to == end) {
        return range(end, end);
      }
      from = to + width;
      to = partEnd(data, from, end, delimiter, row);
    }
    return range(from, to);
  }

  private static int partEnd(byte[] data, int start, int end, BytesColumn delimiter, int row) {
    int found = delimiter.lengths()[row] == 0 ? -1 : Utf8.indexOf(data, start, end, delimiter, row);
    return found < 0 ? end : found;
  }
}
