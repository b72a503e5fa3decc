package io.lancejdbc.engine.function.string;

import static io.lancejdbc.engine.expr.Kernels.rowWise;
import static io.lancejdbc.engine.function.FunctionInfo.Category.STRING;
import static io.lancejdbc.engine.function.string.ByteKernels.measuring;
import static io.lancejdbc.engine.type.DataType.BIGINT;
import static io.lancejdbc.engine.type.DataType.BLOB;
import static io.lancejdbc.engine.type.DataType.BOOLEAN;
import static io.lancejdbc.engine.type.DataType.INTEGER;
import static io.lancejdbc.engine.type.DataType.VARBINARY;
import static io.lancejdbc.engine.type.DataType.VARCHAR;

import io.lancejdbc.engine.column.BlobValue;
import io.lancejdbc.engine.column.BytesColumn;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.function.FunctionDefinition;
import io.lancejdbc.engine.function.FunctionRegistry;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.function.collection.CollectionFunctions;
import io.lancejdbc.engine.function.string.ByteKernels.RangeFunction;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The functions that measure a value or look for something in it. */
final class SearchFunctions {
  private SearchFunctions() {}

  static void register(FunctionRegistry registry) {
    registerLengths(registry);
    Call.Implementation strpos = measuring(SearchFunctions::strpos);
    Call.Implementation position =
        (call, context) -> {
          List<Expression> haystackFirst = new ArrayList<>(call.arguments());
          Collections.swap(haystackFirst, 0, 1);
          return strpos.compile(call.withArguments(haystackFirst), context);
        };
    FunctionDefinition needleFirst = registry.define("position", STRING, "locate", "charindex");
    FunctionDefinition needleLast = registry.define("strpos", STRING, "instr");
    FunctionDefinition startsWith = registry.define("starts_with", STRING, "startswith", "prefix");
    FunctionDefinition endsWith = registry.define("ends_with", STRING, "endswith", "suffix");
    FunctionDefinition contains = registry.define("contains", STRING);
    for (DataType type : List.of(VARCHAR, VARBINARY)) {
      needleFirst
          .overload(INTEGER, position, type, type)
          .overload(INTEGER, position, type, type, BIGINT);
      needleLast
          .overload(INTEGER, strpos, type, type)
          .overload(INTEGER, strpos, type, type, BIGINT);
      startsWith.overload(BOOLEAN, measuring(arguments -> affix(arguments, true)), type, type);
      endsWith.overload(BOOLEAN, measuring(arguments -> affix(arguments, false)), type, type);
      contains.overload(BOOLEAN, measuring(SearchFunctions::contains), type, type);
    }
    contains
        .resolver(
            "array or map, value",
            invocation -> {
              invocation.requireCount(2, 2);
              boolean map = invocation.type(0).kind() == TypeKind.MAP;
              invocation.require(map || invocation.type(0).isList());
              return Functions.call(map ? "map_contains" : "list_contains", invocation.arguments());
            })
        .expects(CollectionFunctions::elementBeside);
  }

  private static void registerLengths(FunctionRegistry registry) {
    Call.Implementation characters =
        measuring(arguments -> (data, start, end, row) -> Utf8.codePoints(data, start, end));
    Call.Implementation bytes = measuring(arguments -> (data, start, end, row) -> end - start);
    Call.Implementation bits =
        measuring(arguments -> (data, start, end, row) -> 8L * (end - start));
    Call.Implementation blob = rowWise(values -> ((BlobValue) values[0]).length());
    registry
        .define("length", STRING, "char_length", "character_length", "len")
        .overload(INTEGER, characters, VARCHAR)
        .overload(INTEGER, bytes, VARBINARY)
        .overload(BIGINT, blob, BLOB)
        .resolver(
            "array or map",
            invocation -> {
              invocation.requireCount(1, 1);
              invocation.require(
                  invocation.type(0).isList() || invocation.type(0).kind() == TypeKind.MAP);
              return Functions.call("cardinality", invocation.arguments());
            });
    registry
        .define("octet_length", STRING, "strlen")
        .overload(INTEGER, bytes, VARCHAR)
        .overload(INTEGER, bytes, VARBINARY)
        .overload(BIGINT, blob, BLOB);
    registry
        .define("bit_length", STRING)
        .overload(BIGINT, bits, VARCHAR)
        .overload(BIGINT, bits, VARBINARY)
        .overload(BIGINT, rowWise(values -> 8 * ((BlobValue) values[0]).length()), BLOB);
  }

  private static RangeFunction strpos(List<HeapColumn> arguments) {
    BytesColumn needle = arguments.get(1).bytes();
    boolean binary = needle.type().kind() == TypeKind.VARBINARY;
    long[] from = arguments.size() > 2 ? arguments.get(2).longs().values() : null;
    return (data, start, end, row) -> {
      int first = start;
      if (from != null) {
        long skipped = from[row] - 1;
        if (from[row] < 1 || skipped > (binary ? end - start : Utf8.codePoints(data, start, end))) {
          return 0;
        }
        first = binary ? start + (int) skipped : Utf8.skip(data, start, end, skipped);
      }
      int found = Utf8.indexOf(data, first, end, needle, row);
      if (found < 0) {
        return 0;
      }
      return 1L + (binary ? found - start : Utf8.codePoints(data, start, found));
    };
  }

  private static RangeFunction affix(List<HeapColumn> arguments, boolean prefix) {
    BytesColumn affix = arguments.get(1).bytes();
    return (data, start, end, row) -> {
      int length = affix.lengths()[row];
      int at = prefix ? start : end - length;
      return length <= end - start
              && Utf8.regionEquals(data, at, affix.data(), affix.starts()[row], length)
          ? 1
          : 0;
    };
  }

  private static RangeFunction contains(List<HeapColumn> arguments) {
    BytesColumn needle = arguments.get(1).bytes();
    return (data, start, end, row) -> Utf8.indexOf(data, start, end, needle, row) < 0 ? 0 : 1;
  }
}
