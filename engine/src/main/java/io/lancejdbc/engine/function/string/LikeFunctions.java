package io.lancejdbc.engine.function.string;

import static io.lancejdbc.engine.expr.Kernels.rowWise;
import static io.lancejdbc.engine.function.FunctionInfo.Category.STRING;
import static io.lancejdbc.engine.type.DataType.BOOLEAN;
import static io.lancejdbc.engine.type.DataType.VARCHAR;

import io.lancejdbc.engine.column.BytesColumn;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.Kernels;
import io.lancejdbc.engine.function.FunctionRegistry;
import io.lancejdbc.engine.function.LastResult;
import io.lancejdbc.engine.function.regex.SimilarPattern;
import io.lancejdbc.engine.type.SqlText;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;

/** LIKE, ILIKE and SIMILAR TO. */
final class LikeFunctions {
  private static final String DEFAULT_ESCAPE = "\\";

  private LikeFunctions() {}

  static void register(FunctionRegistry registry) {
    define(registry, "like", (call, context) -> like(call, context, false));
    define(registry, "ilike", (call, context) -> like(call, context, true));
    define(registry, "similar_to", LikeFunctions::similar);
  }

  private static void define(FunctionRegistry registry, String name, Call.Implementation matching) {
    registry
        .define(name, STRING)
        .overload(BOOLEAN, matching, VARCHAR, VARCHAR)
        .overload(BOOLEAN, matching, VARCHAR, VARCHAR, VARCHAR);
  }

  private static Evaluator like(Call call, ExecutionContext context, boolean ignoreCase) {
    IntUnaryOperator fold = ignoreCase ? CaseFunctions::fold : IntUnaryOperator.identity();
    LastResult<List<String>, LikePattern> compiled =
        new LastResult<>(
            key ->
                LikePattern.compile(key.get(0), escape(key.get(1)), fold, context.cancellation()));
    boolean constant = call.arguments().stream().skip(1).allMatch(Constant.class::isInstance);
    return Kernels.columnWise(
        call,
        context,
        (columns, size) -> {
          BytesColumn written = columns.get(0).bytes();
          BytesColumn text = ignoreCase ? CaseFunctions.map(written, 'A', fold) : written;
          byte[] data = text.data();
          int[] starts = text.starts();
          int[] lengths = text.lengths();
          boolean[] nulls = Kernels.anyNull(columns, size);
          long[] result = new long[size];
          LikePattern pattern = null;
          for (int row = 0; row < size; row++) {
            if (nulls == null || !nulls[row]) {
              if (pattern == null || !constant) {
                pattern = compiled.apply(patternAndEscape(columns, row));
              }
              ByteKernels.checkIfLong(lengths[row], context.cancellation());
              result[row] = pattern.matches(data, starts[row], starts[row] + lengths[row]) ? 1 : 0;
            }
          }
          return new LongColumn(BOOLEAN, size, result, nulls);
        });
  }

  private static List<String> patternAndEscape(List<HeapColumn> columns, int row) {
    return List.of(
        columns.get(1).bytes().getString(row),
        columns.size() > 2 ? columns.get(2).bytes().getString(row) : DEFAULT_ESCAPE);
  }

  private static Evaluator similar(Call call, ExecutionContext context) {
    LastResult<List<String>, Predicate<String>> compiled =
        new LastResult<>(
            key -> SimilarPattern.compile(key.get(0), escape(key.get(1)), context.cancellation()));
    return rowWise(
        call,
        context,
        values -> {
          String escape = values.length > 2 ? (String) values[2] : DEFAULT_ESCAPE;
          return compiled.apply(List.of((String) values[1], escape)).test((String) values[0]);
        });
  }

  private static int escape(String text) {
    if (text.codePointCount(0, text.length()) > 1) {
      throw SqlState.INVALID_ESCAPE_SEQUENCE.error(
          "ESCAPE takes one character or none, not " + SqlText.string(text));
    }
    return text.isEmpty() ? LikePattern.NO_ESCAPE : text.codePointAt(0);
  }
}
