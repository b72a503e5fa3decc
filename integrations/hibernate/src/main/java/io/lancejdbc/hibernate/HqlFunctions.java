package io.lancejdbc.hibernate;

import org.hibernate.boot.model.FunctionContributions;
import org.hibernate.dialect.function.CommonFunctionFactory;
import org.hibernate.dialect.function.json.JsonValueFunction;
import org.hibernate.query.sqm.produce.function.StandardFunctionArgumentTypeResolvers;

/** The functions of HQL for which PostgreSQL's dialect writes what the driver lacks. */
final class HqlFunctions {
  private HqlFunctions() {}

  static void register(FunctionContributions functions) {
    CommonFunctionFactory common = new CommonFunctionFactory(functions);
    // A CLOB is plain text here.
    common.concat_pipeOperator();
    common.length_characterLength();
    common.bitLength();
    common.octetLength();

    common.sha("from_hex(sha256(?1))");
    functions
        .getFunctionRegistry()
        .register(
            "json_value", new JsonValueFunction(functions.getTypeConfiguration(), true, false));
    common.jsonExists();
    common.jsonQuery();
    bitwise(functions, "bitxor", "xor", 2);
    bitwise(functions, "bitnot", "bitnot", 1);
  }

  private static void bitwise(
      FunctionContributions functions, String hql, String sql, int arguments) {
    functions
        .getFunctionRegistry()
        .namedDescriptorBuilder(hql, sql)
        .setExactArgumentCount(arguments)
        .setArgumentTypeResolver(
            StandardFunctionArgumentTypeResolvers.ARGUMENT_OR_IMPLIED_RESULT_TYPE)
        .register();
  }
}
