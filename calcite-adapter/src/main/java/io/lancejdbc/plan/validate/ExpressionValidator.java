package io.lancejdbc.plan.validate;

import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.cast.Coercion;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.parser.Positions;
import io.lancejdbc.parser.SqlExtension;
import io.lancejdbc.parser.Syntax;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Types the expressions of one clause, by the engine's rules. */
final class ExpressionValidator {
  private final Environment environment;
  private final Scope scope;
  private final String clause;
  private final SelectCalls calls;
  private final Set<Placeholders.Kind> allowed;
  private final List<Field> aliases;

  /** For a clause that allows neither aggregate nor window calls. */
  ExpressionValidator(Environment environment, Scope scope, String clause) {
    this(environment, scope, clause, new SelectCalls(), Set.of(), List.of());
  }

  /** A name that matches no column may mean an alias of the select list. */
  ExpressionValidator(
      Environment environment,
      Scope scope,
      String clause,
      SelectCalls calls,
      Set<Placeholders.Kind> allowed,
      List<Field> aliases) {
    this.environment = environment;
    this.scope = scope;
    this.clause = clause;
    this.calls = calls;
    this.allowed = allowed;
    this.aliases = aliases;
  }

  Environment environment() {
    return environment;
  }

  Scope scope() {
    return scope;
  }

  List<Field> aliases() {
    return aliases;
  }

  /** Returns the SELECT's calls, if this clause may add one of a kind. */
  SelectCalls calls(Placeholders.Kind kind) {
    if (!allowed.contains(kind)) {
      throw kind.notAllowedIn(clause);
    }
    return calls;
  }

  /** Fails if an expression that was validated elsewhere has calls that this clause forbids. */
  Expression admit(Expression expression) {
    for (Placeholders.Kind kind : Placeholders.Kind.values()) {
      if (!allowed.contains(kind) && kind.occursIn(expression)) {
        throw kind.notAllowedIn(clause);
      }
    }
    return expression;
  }

  /** Returns the validator for the arguments of a call, which may hold only earlier kinds. */
  ExpressionValidator within(Placeholders.Kind kind, String function) {
    Set<Placeholders.Kind> earlier = new HashSet<>(allowed);
    earlier.removeIf(other -> other.compareTo(kind) >= 0);
    return new ExpressionValidator(environment, scope, function, calls, earlier, aliases);
  }

  Expression condition(SqlNode node) {
    Expression value = validate(node, DataType.BOOLEAN);
    if (!Coercion.isImplicit(value, DataType.BOOLEAN)) {
      throw Positions.locate(
          SqlState.TYPE_MISMATCH.error(clause + " needs a BOOLEAN, not " + value.type()), node);
    }
    return Casts.implicit(value, DataType.BOOLEAN);
  }

  Expression validate(SqlNode node) {
    return validate(node, null);
  }

  /** Validates an expression. The expected type applies only to an untyped parameter. */
  Expression validate(SqlNode node, @Nullable DataType expected) {
    environment.statement().cancellation.check();
    environment.statement().openExpressions.add(1);
    try {
      if (node instanceof SqlIdentifier name) {
        return ColumnNames.resolve(this, name).value();
      }
      if (node instanceof SqlDynamicParam marker) {
        return environment.statement().isBatch()
            ? ParameterRows.column(this, marker)
            : environment.statement().parameter(marker, expected);
      }
      Syntax syntax = SqlExtension.syntaxOf(node);
      return syntax == null ? SubqueryValidator.scalar(this, node) : validate(syntax);
    } catch (QueryException e) {
      throw Positions.locate(e, node);
    } finally {
      environment.statement().openExpressions.add(-1);
    }
  }

  /** Validates the arguments of a function, and types bare parameters by the other arguments. */
  List<Expression> arguments(String function, List<SqlNode> nodes) {
    List<Expression> values = new ArrayList<>(nodes.size());
    List<@Nullable DataType> types = new ArrayList<>(nodes.size());
    for (SqlNode node : nodes) {
      boolean untyped = environment.statement().isUntyped(node);
      Expression value = untyped ? Constant.NULL : validate(node);
      values.add(value);
      types.add(untyped ? null : value.type());
    }
    for (int i = 0; i < nodes.size(); i++) {
      if (types.get(i) == null) {
        // All members of a list share one type. Inferring it for each would take quadratic time.
        List<@Nullable DataType> known =
            function.equals("in") && i > 1 ? types.subList(0, 2) : types;
        DataType expected = Functions.expectedType(function, known, Math.min(i, known.size() - 1));
        values.set(i, validate(nodes.get(i), expected));
      }
    }
    return values;
  }

  List<SelectCalls.Key> keys(List<SqlNode> orderItems) {
    List<SelectCalls.Key> keys = new ArrayList<>();
    for (SqlNode node : orderItems) {
      Syntax.OrderItem item = SqlExtension.unwrap(node, Syntax.OrderItem.class);
      keys.add(new SelectCalls.Key(validate(item.value()), item.descending(), item.nullsFirst()));
    }
    return keys;
  }

  private Expression validate(Syntax syntax) {
    if (syntax instanceof Syntax.Literal literal) {
      return literal.value();
    } else if (syntax instanceof Syntax.Operation operation) {
      // A map literal always has pairs, whereas the function also zips two arrays.
      String name = operation.name().equals("map") ? "$map" : operation.name();
      return Operators.validate(this, name, operation.arguments());
    } else if (syntax instanceof Syntax.FunctionCall call) {
      return FunctionValidator.validate(this, call);
    } else if (syntax instanceof Syntax.Cast cast) {
      Expression operand = validate(cast.operand(), cast.type());
      return cast.safe() ? Casts.tryCast(operand, cast.type()) : Casts.cast(operand, cast.type());
    } else if (syntax instanceof Syntax.Row row) {
      return Functions.call("row", arguments("row", row.values()));
    } else if (syntax instanceof Syntax.InList list) {
      return Operators.inList(this, list);
    } else if (syntax instanceof Syntax.Between between) {
      return RepeatedOperands.between(this, between);
    } else if (syntax instanceof Syntax.SimpleCase simple) {
      return RepeatedOperands.simpleCase(this, simple);
    } else if (syntax instanceof Syntax.Quantified quantified) {
      return SubqueryValidator.quantified(this, quantified);
    } else if (syntax instanceof Syntax.Exists exists) {
      return SubqueryValidator.exists(this, exists.query());
    } else if (syntax instanceof Syntax.ArrayQuery array) {
      return SubqueryValidator.array(this, array.query());
    } else if (syntax instanceof Syntax.ArrayLambda lambda) {
      return ArrayLambdas.validate(this, lambda);
    } else if (syntax instanceof Syntax.Default name) {
      return ColumnNames.resolve(this, new SqlIdentifier(name.word(), SqlParserPos.ZERO)).value();
    } else if (syntax instanceof Syntax.MixedInterval) {
      throw NamedCalls.mixedInterval();
    } else if (syntax instanceof Syntax.NamedArgument argument) {
      throw SqlState.SYNTAX_ERROR.error("This function has no argument named " + argument.name());
    }
    throw SqlState.SYNTAX_ERROR.error("Syntax error: " + clause + " needs a value here");
  }
}
