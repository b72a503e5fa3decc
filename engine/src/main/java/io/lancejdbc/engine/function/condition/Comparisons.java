package io.lancejdbc.engine.function.condition;

import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.cast.Coercion;
import io.lancejdbc.engine.cast.UntypedText;
import io.lancejdbc.engine.cast.UuidCasts;
import io.lancejdbc.engine.column.SortKeys;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Kernels;
import io.lancejdbc.engine.function.FunctionDefinition;
import io.lancejdbc.engine.function.FunctionInfo;
import io.lancejdbc.engine.function.FunctionRegistry;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.function.Invocation;
import io.lancejdbc.engine.function.json.JsonOperands;
import io.lancejdbc.engine.temporal.IntervalOrder;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Types and compiles the comparison operators, IS DISTINCT FROM and IN. */
public final class Comparisons {
  private static final Constant UNKNOWN = new Constant(null, DataType.BOOLEAN);

  private Comparisons() {}

  public static void register(FunctionRegistry registry) {
    for (Comparison comparison : Comparison.values()) {
      String[] aliases = comparison == Comparison.NOT_EQUAL ? new String[] {"!="} : new String[0];
      define(
          registry.define(comparison.symbol, FunctionInfo.Category.OTHER, aliases),
          Comparisons::compare);
    }
    for (String name : List.of("is_distinct_from", "is_not_distinct_from")) {
      define(registry.define(name, FunctionInfo.Category.OTHER), Comparisons::distinct);
    }
    define(registry.define("in", FunctionInfo.Category.OTHER), Comparisons::in);
  }

  /** Returns the common type of those that are known, if there is one. */
  public static @Nullable DataType siblingType(List<@Nullable DataType> types) {
    DataType common = DataType.NULL;
    for (DataType type : types) {
      common = type == null || common == null ? common : Coercion.commonType(common, type);
    }
    return common == null || common.kind() == TypeKind.NULL ? null : common;
  }

  private static void define(FunctionDefinition definition, FunctionDefinition.Resolver resolver) {
    definition
        .resolver("values of comparable types", resolver)
        .expects((types, position) -> siblingType(types));
  }

  private static Expression compare(Invocation call) {
    call.requireCount(2, 2);
    if (call.argument(0) instanceof Call left
        && call.argument(1) instanceof Call right
        && isRow(left)
        && isRow(right)) {
      call.require(left.arguments().size() == right.arguments().size());
      return compareRows(Comparison.of(call.name()), left.arguments(), right.arguments());
    }
    return call.call(DataType.BOOLEAN, align(call), Comparisons::compileComparison);
  }

  /** Compares written rows field by field, so that a NULL field can leave the result unknown. */
  private static Expression compareRows(
      Comparison comparison, List<Expression> left, List<Expression> right) {
    int last = left.size() - 1;
    Expression result = Functions.call(comparison.symbol, left.get(last), right.get(last));
    for (int i = last - 1; i >= 0; i--) {
      List<Expression> pair = List.of(left.get(i), right.get(i));
      if (comparison.isEquality()) {
        result =
            Functions.call(
                comparison == Comparison.EQUAL ? "and" : "or",
                Functions.call(comparison.symbol, pair),
                result);
      } else {
        Expression decided = Functions.call(comparison.count(-1) == 1 ? "<" : ">", pair);
        result =
            Functions.call("or", decided, Functions.call("and", Functions.call("=", pair), result));
      }
    }
    return result;
  }

  private static boolean isRow(Expression expression) {
    return expression instanceof Call call
        && call.name().equals("row")
        && !call.arguments().isEmpty();
  }

  private static Expression distinct(Invocation call) {
    call.requireCount(2, 2);
    boolean positive = call.name().equals("is_distinct_from");
    return call.call(
        DataType.BOOLEAN,
        align(call),
        Kernels.expanding(
            pair -> {
              Expression same =
                  Functions.call(
                      "or",
                      Functions.call("=", pair),
                      Functions.call(
                          "and",
                          Functions.call("is_null", pair.get(0)),
                          Functions.call("is_null", pair.get(1))));
              return Functions.call(positive ? "is_not_true" : "is_true", same);
            }));
  }

  private static Expression in(Invocation call) {
    call.requireCount(2, Integer.MAX_VALUE);
    return isRow(call.argument(0))
        ? equalsAny(call.arguments())
        : call.call(DataType.BOOLEAN, align(call), Comparisons::compileIn);
  }

  /** Returns an IN over constants that were each typed for a comparison with the operand. */
  static Expression inConstants(Expression operand, List<Expression> constants) {
    List<Expression> arguments = new ArrayList<>(List.of(operand));
    arguments.addAll(constants);
    return new Call("in", arguments, DataType.BOOLEAN, Comparisons::compileIn);
  }

  private static Expression equalsAny(List<Expression> valueThenList) {
    List<Expression> terms = new ArrayList<>();
    for (Expression member : valueThenList.subList(1, valueThenList.size())) {
      terms.add(Functions.call("=", valueThenList.get(0), member));
    }
    return Functions.call("or", terms);
  }

  /** Casts the operands only as far as the kernels need, so that a column usually needs no cast. */
  private static List<Expression> align(Invocation call) {
    List<Expression> operands = withTextAsJson(IntervalOrder.comparable(call.arguments()));
    DataType common = DataType.NULL;
    for (Expression operand : operands) {
      common =
          Coercion.isUntypedText(operand)
              ? common
              : Coercion.comparisonType(common, operand.type());
      if (common == null) {
        throw call.mismatch();
      }
    }
    List<Expression> adapted = new ArrayList<>(call.count());
    DataType widened = common;
    for (Expression operand : operands) {
      Expression typed =
          Coercion.isText(common) ? operand : UntypedText.adaptForComparison(operand, common);
      widened = Objects.requireNonNull(Coercion.comparisonType(widened, typed.type()));
      adapted.add(typed);
    }
    List<Expression> aligned = new ArrayList<>(call.count());
    for (Expression operand : adapted) {
      Expression read = UuidCasts.comparedAs(operand, widened);
      aligned.add(Casts.cast(read, comparedAs(read.type(), widened)));
    }
    return aligned;
  }

  private static List<Expression> withTextAsJson(List<Expression> operands) {
    List<Expression> read = new ArrayList<>(operands);
    operands.stream()
        .map(Expression::type)
        .filter(SortKeys::areNeeded)
        .distinct()
        .forEach(type -> read.replaceAll(operand -> JsonOperands.comparedWith(operand, type)));
    return read;
  }

  private static DataType comparedAs(DataType own, DataType common) {
    if (own.kind() == TypeKind.NULL) {
      return common;
    }
    if (common.kind() == TypeKind.TIMESTAMPTZ) {
      return DataType.timestampTz(own.precision());
    }
    return own.storage() == common.storage() && own.storage() != TypeKind.Storage.OBJECT
        ? own
        : common;
  }

  private static Evaluator compileComparison(Call call, ExecutionContext context) {
    Comparison comparison = Comparison.of(call.name());
    if (SortKeys.areNeeded(call.argument(0).type())) {
      return new PairMatcher(call, context);
    }
    boolean mirrored = call.argument(0) instanceof Constant;
    Expression operand = call.argument(mirrored ? 1 : 0);
    if (!(call.argument(mirrored ? 0 : 1) instanceof Constant constant)) {
      return new PairMatcher(call, context);
    }
    comparison = mirrored ? comparison.mirrored() : comparison;
    TypeKind.Storage storage = operand.type().storage();
    Object value = constant.value();
    if (value == null || operand instanceof Constant) {
      Object other = operand instanceof Constant known ? known.value() : null;
      Boolean result =
          (value == null || other == null)
              ? null
              : comparison.count(
                      PairMatcher.compareBoxed(other, value, storage == TypeKind.Storage.LONG))
                  == 1;
      return Evaluators.compileBound(new Constant(result, DataType.BOOLEAN), context);
    }
    if (value instanceof String text && comparison.isEquality()) {
      return new TextMatcher(operand, comparison == Comparison.EQUAL, text, context);
    }
    return storage == TypeKind.Storage.LONG || storage == TypeKind.Storage.DOUBLE
        ? RangeMatcher.of(operand, comparison, value, context)
        : new PairMatcher(call, context);
  }

  private static Evaluator compileIn(Call call, ExecutionContext context) {
    List<Object> constants = new ArrayList<>();
    for (Expression member : call.arguments().subList(1, call.arguments().size())) {
      if (!(member instanceof Constant constant) || call.argument(0) instanceof Constant) {
        return Kernels.expanding(Comparisons::equalsAny).compile(call, context);
      }
      if (constant.value() != null) {
        constants.add(constant.value());
      }
    }
    if (constants.size() == call.arguments().size() - 1) {
      return new ListMatcher(call.argument(0), constants, context);
    }
    Call known =
        new Call(
            "in",
            call.arguments(),
            DataType.BOOLEAN,
            (unused, execution) -> new ListMatcher(call.argument(0), constants, execution));
    return Evaluators.compileBound(Functions.call("or", known, UNKNOWN), context);
  }
}
