package io.lancejdbc.engine.function.library;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.ExecutionSettings;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Kernels;
import io.lancejdbc.engine.function.FunctionInfo;
import io.lancejdbc.engine.function.FunctionRegistry;
import io.lancejdbc.engine.type.DataType;
import java.lang.module.ModuleDescriptor;
import java.util.function.Function;

/** Functions that describe the connection, the product and types. */
final class SystemFunctions {
  private SystemFunctions() {}

  static void register(FunctionRegistry registry) {
    FunctionInfo.Category category = FunctionInfo.Category.SYSTEM;
    registry
        .define("current_schema", category, "database")
        .overload(DataType.VARCHAR, setting(ExecutionSettings::schema));
    registry
        .define("current_database", category)
        .overload(DataType.VARCHAR, setting(settings -> ExecutionSettings.CATALOG));
    registry
        .define("current_timezone", category)
        .overload(DataType.VARCHAR, setting(settings -> settings.zone().getId()));
    registry
        .define("current_user", category, "user", "session_user", "system_user")
        .overload(DataType.VARCHAR, setting(ExecutionSettings::user));
    registry
        .define("current_setting", category)
        .overload(DataType.VARCHAR, SystemFunctions::currentSetting, DataType.VARCHAR)
        .overload(
            DataType.VARCHAR, SystemFunctions::currentSetting, DataType.VARCHAR, DataType.BOOLEAN);
    registry.define("version", category).overload(DataType.VARCHAR, setting(settings -> version()));
    registry
        .define("typeof", category, "pg_typeof")
        .resolver(
            "value",
            call -> {
              call.requireCount(1, 1);
              return Constant.of(call.type(0).toString());
            });
  }

  private static Call.Implementation setting(Function<ExecutionSettings, String> value) {
    return (call, context) ->
        Evaluators.compileBound(Constant.of(value.apply(context.settings())), context);
  }

  private static Evaluator currentSetting(Call call, ExecutionContext context) {
    return Kernels.rowWise(
            values -> {
              try {
                return context.settings().property().apply((String) values[0]);
              } catch (QueryException unknown) {
                if (values.length > 1 && (boolean) values[1]) {
                  return null;
                }
                throw unknown;
              }
            })
        .compile(call, context);
  }

  private static String version() {
    ModuleDescriptor module = SystemFunctions.class.getModule().getDescriptor();
    String version =
        module == null
            ? SystemFunctions.class.getPackage().getImplementationVersion()
            : module.rawVersion().orElse(null);
    return version == null ? "Lance JDBC" : "Lance JDBC " + version;
  }
}
