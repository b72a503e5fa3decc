package io.lancejdbc.engine.function.string;

import static io.lancejdbc.engine.expr.Kernels.rowWise;
import static io.lancejdbc.engine.expr.Kernels.rowWiseWithNulls;
import static io.lancejdbc.engine.function.FunctionInfo.Category.STRING;
import static io.lancejdbc.engine.type.DataType.VARCHAR;

import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.function.FunctionDefinition;
import io.lancejdbc.engine.function.FunctionRegistry;
import io.lancejdbc.engine.function.Invocation;
import io.lancejdbc.engine.type.SqlText;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Fills templates, and quotes names and values for SQL. */
final class FormatFunctions {
  private static final Pattern BARE_NAME = Pattern.compile("[a-z_][a-z0-9_]*");

  private FormatFunctions() {}

  static void register(FunctionRegistry registry) {
    registry
        .define("format", STRING, "format_string")
        .resolver("template, value, ...", invocation -> format(invocation, false))
        .expects(VARCHAR);
    registry
        .define("printf", STRING)
        .resolver("template, value, ...", invocation -> format(invocation, true))
        .expects(VARCHAR);
    registry
        .define("quote_ident", STRING)
        .overload(VARCHAR, rowWise(values -> quoteName((String) values[0])), VARCHAR);
    defineQuoting(
        registry.define("quote_literal", STRING),
        rowWise(values -> SqlText.string((String) values[0])));
    defineQuoting(
        registry.define("quote_nullable", STRING),
        rowWiseWithNulls(values -> quoteValue((String) values[0])));
  }

  static String quoteName(String name) {
    return BARE_NAME.matcher(name).matches() ? name : SqlText.quotedName(name);
  }

  static String quoteValue(@Nullable String text) {
    return text == null ? "NULL" : SqlText.string(text);
  }

  private static void defineQuoting(FunctionDefinition definition, Call.Implementation quoting) {
    definition
        .resolver(
            "value",
            invocation -> {
              invocation.requireCount(1, 1);
              Expression text = Casts.cast(invocation.argument(0), VARCHAR);
              return invocation.call(VARCHAR, List.of(text), quoting);
            })
        .expects(VARCHAR);
  }

  private static Expression format(Invocation invocation, boolean printf) {
    invocation.requireCount(1, Integer.MAX_VALUE);
    List<Expression> arguments = new ArrayList<>(invocation.arguments());
    arguments.set(0, invocation.as(0, VARCHAR));
    return invocation.call(
        VARCHAR,
        arguments,
        (call, context) -> {
          Template template =
              new Template(Expressions.types(call.arguments()), printf, context.settings().zone());
          return rowWiseWithNulls(call, context, template::fill);
        });
  }
}
