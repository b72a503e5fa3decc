package io.lancejdbc.storage.search;

import static io.lancejdbc.engine.type.DataType.VARCHAR;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Kernels;
import io.lancejdbc.engine.function.FunctionInfo;
import io.lancejdbc.engine.function.FunctionLibrary;
import io.lancejdbc.engine.function.FunctionRegistry;
import io.lancejdbc.engine.function.Invocation;
import io.lancejdbc.engine.function.LastResult;
import java.util.ArrayList;
import java.util.List;

/** The SQL functions that analyse text as a search does. */
public final class TextFunctions implements FunctionLibrary {
  @Override
  public void register(FunctionRegistry registry) {
    registry
        .define("ts_headline", FunctionInfo.Category.STRING)
        .resolver("[language,] text, query [, options]", TextFunctions::headline)
        .expects(VARCHAR);
  }

  private static Expression headline(Invocation invocation) {
    invocation.requireCount(2, 4);
    List<Expression> arguments = new ArrayList<>();
    for (int i = 0; i < invocation.arguments().size(); i++) {
      arguments.add(invocation.as(i, VARCHAR));
    }
    // PostgreSQL tells its two forms of three arguments apart by types that we lack.
    boolean hasLanguage =
        arguments.size() == 4
            || (arguments.size() == 3
                && arguments.get(0) instanceof Constant first
                && first.value() instanceof String name
                && HeadlineOptions.isLanguage(name));
    if (!hasLanguage) {
      arguments.add(0, Constant.of("english"));
    }
    if (arguments.size() == 3) {
      arguments.add(Constant.of(""));
    }
    return invocation.call(VARCHAR, arguments, TextFunctions::compile);
  }

  private static Evaluator compile(Call call, ExecutionContext context) {
    LastResult<List<String>, Headline> headlines =
        new LastResult<>(
            given ->
                new Headline(
                    given.get(1),
                    HeadlineOptions.parse(given.get(0), given.get(2)),
                    context.cancellation()));
    return Kernels.rowWise(
        call,
        context,
        values ->
            headlines
                .apply(List.of((String) values[0], (String) values[2], (String) values[3]))
                .of((String) values[1]));
  }
}
