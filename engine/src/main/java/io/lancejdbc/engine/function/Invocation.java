package io.lancejdbc.engine.function;

import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.cast.Coercion;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.type.DataType;
import java.util.List;
import java.util.stream.Collectors;

/** A call as it was written, which a resolver checks and turns into a typed expression. */
public final class Invocation {
  private static final int MAX_LISTED_TYPES = 12;

  private final FunctionDefinition definition;
  private final String writtenName;
  private final List<Expression> arguments;

  Invocation(FunctionDefinition definition, String writtenName, List<Expression> arguments) {
    this.definition = definition;
    this.writtenName = writtenName;
    this.arguments = arguments;
  }

  /** Returns the function's canonical name. */
  public String name() {
    return definition.name();
  }

  public List<Expression> arguments() {
    return arguments;
  }

  public int count() {
    return arguments.size();
  }

  public Expression argument(int index) {
    return arguments.get(index);
  }

  public DataType type(int index) {
    return arguments.get(index).type();
  }

  public void requireCount(int min, int max) {
    require(count() >= min && count() <= max);
  }

  public void require(boolean accepted) {
    if (!accepted) {
      throw mismatch();
    }
  }

  /** Returns an argument cast implicitly to a type. */
  public Expression as(int index, DataType type) {
    require(Coercion.isImplicit(argument(index), type));
    boolean onlyLengthDiffers = type.equals(DataType.VARCHAR) && type(index).kind() == type.kind();
    return onlyLengthDiffers ? argument(index) : Casts.implicit(argument(index), type);
  }

  /** Returns a call of this function over arguments that have the types it needs. */
  public Call call(DataType result, List<Expression> typed, Call.Implementation implementation) {
    return new Call(name(), typed, result, implementation, definition.volatility());
  }

  /** Returns the error for arguments that the function does not accept. */
  public QueryException mismatch() {
    String types = typeList(Expressions.types(arguments));
    boolean function = Character.isLetter(writtenName.charAt(0));
    return SqlState.NO_SUCH_FUNCTION
        .error(
            (function ? "Function " : "Operator ")
                + writtenName
                + " does not accept ("
                + types
                + ")")
        .about(writtenName)
        .withRemedy(
            function
                ? "use " + definition.signature(writtenName) + ", or add a CAST"
                : "add a CAST");
  }

  static String typeList(List<DataType> types) {
    return types.stream()
            .limit(MAX_LISTED_TYPES)
            .map(DataType::toString)
            .collect(Collectors.joining(", "))
        + (types.size() > MAX_LISTED_TYPES ? ", ..." : "");
  }
}
