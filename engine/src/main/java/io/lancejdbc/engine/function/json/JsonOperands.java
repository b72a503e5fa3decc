package io.lancejdbc.engine.function.json;

import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.cast.Coercion;
import io.lancejdbc.engine.column.ColumnBuilder;
import io.lancejdbc.engine.column.SortKeys;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Kernels;
import io.lancejdbc.engine.json.JsonReader;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.Names;
import io.lancejdbc.engine.type.StructField;
import io.lancejdbc.engine.type.TypeKind;
import java.util.ArrayList;
import java.util.List;

/** Decides when text that meets JSON at an operator counts as JSON. */
public final class JsonOperands {
  private JsonOperands() {}

  /**
   * Reads a comparison's operand as JSON wherever it has text and the other side has JSON. An
   * invalid literal or parameter is an error; other invalid text equals no document.
   */
  public static Expression comparedWith(Expression operand, DataType other) {
    if (!SortKeys.areNeeded(other)) {
      return operand;
    }
    if (Coercion.isUntypedText(operand)) {
      return Casts.cast(operand, other);
    }
    DataType type = typeBeside(operand.type(), other);
    return type.equals(operand.type())
        ? operand
        : new Call("$json", List.of(operand), type, JsonOperands::compileRelabel);
  }

  /** Tells whether {@code ||} merges its operands as JSON, and does not join them as text. */
  public static boolean areMerged(Expression left, Expression right) {
    return (left.type().kind() == TypeKind.JSON && mayBeJson(right))
        || (right.type().kind() == TypeKind.JSON && mayBeJson(left));
  }

  private static boolean mayBeJson(Expression operand) {
    if (!Coercion.isUntypedText(operand)) {
      return operand.type().kind() == TypeKind.JSON || operand.type().kind() == TypeKind.NULL;
    }
    return !(operand instanceof Constant constant && constant.value() instanceof String text)
        || JsonReader.tryParse(text) != null;
  }

  private static DataType typeBeside(DataType own, DataType other) {
    if (other.kind() == TypeKind.JSON && Coercion.isText(own)) {
      return other;
    }
    if (own.kind() != other.kind() || own.fields().size() != other.fields().size()) {
      return own;
    }
    List<StructField> named = new ArrayList<>();
    for (StructField field : own.fields()) {
      named.addAll(Names.matching(field.name(), other.fields(), StructField::name));
    }
    List<StructField> partners = named.size() == own.fields().size() ? named : other.fields();
    List<StructField> fields = new ArrayList<>();
    for (int i = 0; i < partners.size(); i++) {
      StructField field = own.fields().get(i);
      fields.add(new StructField(field.name(), typeBeside(field.type(), partners.get(i).type())));
    }
    return new DataType(own.kind(), own.precision(), own.scale(), fields);
  }

  private static Evaluator compileRelabel(Call call, ExecutionContext context) {
    return Kernels.columnWise(
        call,
        context,
        (arguments, size) -> {
          ColumnBuilder result = ColumnBuilder.of(call.type(), size);
          result.appendAll(arguments.get(0));
          return result.build();
        });
  }
}
