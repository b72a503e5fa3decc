package io.lancejdbc.engine.function.string;

import static io.lancejdbc.engine.expr.Kernels.rowWise;
import static io.lancejdbc.engine.function.FunctionInfo.Category.STRING;
import static io.lancejdbc.engine.type.DataType.VARCHAR;

import io.lancejdbc.engine.column.BytesColumn;
import io.lancejdbc.engine.column.BytesColumnBuilder;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Kernels;
import io.lancejdbc.engine.function.FunctionRegistry;
import java.util.function.IntUnaryOperator;

/** Changes case, one code point for one, in no locale. */
final class CaseFunctions {
  private static final int LETTERS = 26;
  private static final int CASE_BIT = 0x20;

  private CaseFunctions() {}

  static void register(FunctionRegistry registry) {
    registry
        .define("lower", STRING, "lcase")
        .overload(VARCHAR, mapping('A', Character::toLowerCase), VARCHAR);
    registry
        .define("upper", STRING, "ucase")
        .overload(VARCHAR, mapping('a', Character::toUpperCase), VARCHAR);
    registry
        .define("initcap", STRING)
        .overload(VARCHAR, rowWise(values -> initcap((String) values[0])), VARCHAR);
  }

  /** Returns one code point for all the cases of a letter, even for the two small sigmas. */
  static int fold(int codePoint) {
    return codePoint == 'ς' ? 'σ' : Character.toLowerCase(codePoint);
  }

  /**
   * Maps every code point. Among ASCII characters only the 26 letters from {@code first} may
   * change.
   */
  static BytesColumn map(BytesColumn input, char first, IntUnaryOperator mapping) {
    BytesColumnBuilder result = new BytesColumnBuilder(VARCHAR, input.size());
    byte[] data = input.data();
    byte[] mapped = new byte[0];
    for (int row = 0; row < input.size(); row++) {
      int start = input.starts()[row];
      int length = input.lengths()[row];
      if (input.isNull(row)) {
        result.appendNull();
      } else if (Utf8.isAscii(data, start, start + length)) {
        mapped = mapped.length < length ? new byte[length] : mapped;
        for (int i = 0; i < length; i++) {
          byte character = data[start + i];
          mapped[i] =
              (char) (character - first) < LETTERS ? (byte) (character ^ CASE_BIT) : character;
        }
        result.appendBytes(mapped, 0, length);
      } else {
        int[] codePoints = input.getString(row).codePoints().map(mapping).toArray();
        result.appendValue(new String(codePoints, 0, codePoints.length));
      }
    }
    return result.build();
  }

  private static Call.Implementation mapping(char first, IntUnaryOperator mapping) {
    return (call, context) ->
        Kernels.columnWise(
            call, context, (columns, size) -> map(columns.get(0).bytes(), first, mapping));
  }

  private static String initcap(String text) {
    StringBuilder result = new StringBuilder(text.length());
    boolean inWord = false;
    for (int codePoint : text.codePoints().toArray()) {
      result.appendCodePoint(
          inWord ? Character.toLowerCase(codePoint) : Character.toUpperCase(codePoint));
      inWord = Character.isLetterOrDigit(codePoint);
    }
    return result.toString();
  }
}
