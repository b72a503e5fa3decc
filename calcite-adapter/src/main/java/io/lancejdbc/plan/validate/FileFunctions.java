package io.lancejdbc.plan.validate;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.text.ValueText;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.StructField;
import io.lancejdbc.parser.Clauses;
import io.lancejdbc.parser.SqlExtension;
import io.lancejdbc.parser.Syntax;
import io.lancejdbc.parser.TableReference;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlNode;

/** Validates {@code read_csv} and the other functions that name a file together with options. */
final class FileFunctions {
  private FileFunctions() {}

  static TableReference.DataFile reference(
      Syntax.TableFunction call, ExpressionValidator validator) {
    String path = null;
    Map<String, String> options = new HashMap<>();
    for (SqlNode argument : call.arguments()) {
      if (SqlExtension.syntaxOf(argument) instanceof Syntax.NamedArgument option) {
        Clauses.addOption(options, option.name(), constant(call, option.value(), validator));
      } else if (path == null) {
        path = constant(call, argument, validator);
      } else {
        throw usage(call);
      }
    }
    if (path == null || call.ordinality()) {
      throw usage(call);
    }
    String format = call.name().replaceAll("^read_|_auto$", "");
    boolean tabs = format.equals("csv") && path.matches("(?is).*\\.tsv(\\.gz)?");
    options.putIfAbsent("format", tabs ? "tsv" : format);
    String types = options.remove("types");
    return new TableReference.DataFile(
        path, Map.copyOf(options), types == null ? List.of() : columnTypes(types));
  }

  private static List<StructField> columnTypes(String text) {
    try {
      return StandaloneExpressions.over("CAST(NULL AS STRUCT(" + text + "))", List.of(), "types")
          .type()
          .fields();
    } catch (QueryException e) {
      throw SqlState.INVALID_ARGUMENT.error(
          "The option types takes columns with their types, such as 'zip VARCHAR, day DATE', not "
              + ValueText.excerpt(text),
          e);
    }
  }

  private static String constant(
      Syntax.TableFunction call, SqlNode node, ExpressionValidator validator) {
    if (validator.validate(node, DataType.VARCHAR) instanceof Constant constant
        && constant.value() != null
        && constant.type().fields().isEmpty()) {
      return constant.value().toString();
    }
    throw usage(call);
  }

  private static QueryException usage(Syntax.TableFunction call) {
    return SqlState.NO_SUCH_FUNCTION.error(
        call.name()
            + " takes literals, a path and then named options: "
            + call.name()
            + "('file', option => value)");
  }
}
