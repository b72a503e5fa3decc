package io.lancejdbc.engine.cast;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Kernels;
import io.lancejdbc.engine.expr.Parameter;
import io.lancejdbc.engine.text.UuidText;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.util.List;
import java.util.Objects;

/** Reads text and binary values as UUIDs. */
public final class UuidCasts {
  private static final byte[] EQUALS_NONE = {};
  private static final Call.Implementation READ = Kernels.rowWise(UuidCasts::read);

  private UuidCasts() {}

  /**
   * Reads an operand as a UUID if that is the type of its comparison. An invalid literal or
   * parameter is an error; any other invalid value equals no UUID.
   */
  public static Expression comparedAs(Expression operand, DataType type) {
    if (type.kind() != TypeKind.UUID || !maySpellUuid(operand.type())) {
      return operand;
    }
    return operand instanceof Constant || (operand instanceof Parameter value && !value.outer())
        ? Casts.cast(operand, type)
        : new Call("$uuid", List.of(operand), type, READ);
  }

  static boolean maySpellUuid(DataType type) {
    return type.kind() == TypeKind.VARCHAR || type.kind() == TypeKind.VARBINARY;
  }

  static byte[] ofBytes(byte[] bytes) {
    if (bytes.length != UuidText.BYTES) {
      throw SqlState.INVALID_TEXT.error("A UUID has 16 bytes, not " + bytes.length);
    }
    return bytes;
  }

  private static Object read(Object[] values) {
    return values[0] instanceof String text
        ? Objects.requireNonNullElse(UuidText.tryParse(text), EQUALS_NONE)
        : values[0];
  }
}
