package io.lancejdbc.engine.function.string;

import static io.lancejdbc.engine.expr.Kernels.rowWise;
import static io.lancejdbc.engine.function.FunctionInfo.Category.STRING;
import static io.lancejdbc.engine.type.DataType.BIGINT;
import static io.lancejdbc.engine.type.DataType.INTEGER;
import static io.lancejdbc.engine.type.DataType.VARCHAR;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.function.FunctionRegistry;
import java.text.Normalizer;
import java.util.regex.Pattern;

/** The functions on code points, accents and spelling. */
final class CharacterFunctions {
  private static final Pattern MARKS = Pattern.compile("\\p{M}");

  private CharacterFunctions() {}

  static void register(FunctionRegistry registry) {
    registry
        .define("ascii", STRING, "unicode", "ord")
        .overload(
            INTEGER,
            rowWise(values -> (long) ((String) values[0]).codePoints().findFirst().orElse(0)),
            VARCHAR);
    registry
        .define("chr", STRING, "char")
        .overload(VARCHAR, rowWise(values -> character((long) values[0])), BIGINT);
    registry
        .define("strip_accents", STRING, "unaccent")
        .overload(VARCHAR, rowWise(values -> stripAccents((String) values[0])), VARCHAR);
    registry
        .define("nfc_normalize", STRING, "normalize")
        .overload(VARCHAR, rowWise(values -> compose((String) values[0])), VARCHAR);
    registry
        .define("soundex", STRING)
        .overload(VARCHAR, rowWise(values -> Spelling.soundex((String) values[0])), VARCHAR);
    registry
        .define("difference", STRING)
        .overload(
            INTEGER,
            rowWise(values -> Spelling.difference((String) values[0], (String) values[1])),
            VARCHAR,
            VARCHAR);
    registry
        .define("levenshtein", STRING, "editdist3")
        .overload(INTEGER, CharacterFunctions::levenshtein, VARCHAR, VARCHAR);
  }

  private static String character(long codePoint) {
    if (codePoint < 0
        || codePoint > Character.MAX_CODE_POINT
        || (codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE)) {
      throw SqlState.INVALID_ARGUMENT.error("No Unicode character has the code " + codePoint);
    }
    return Character.toString((int) codePoint);
  }

  private static String stripAccents(String text) {
    return compose(MARKS.matcher(Normalizer.normalize(text, Normalizer.Form.NFD)).replaceAll(""));
  }

  private static String compose(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFC);
  }

  private static Evaluator levenshtein(Call call, ExecutionContext context) {
    return rowWise(
        call,
        context,
        values ->
            Spelling.levenshtein((String) values[0], (String) values[1], context.cancellation()));
  }
}
