package io.lancejdbc.format.arrow;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.SqlText;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/** The limit that the codes of a dictionary-encoded field set. */
public final class DictionaryLimits {
  private DictionaryLimits() {}

  /** Returns how many different values the codes can name. */
  public static long capacity(Field field) {
    ArrowType.Int codes = field.getDictionary().getIndexType();
    return 1L << Math.min(Integer.SIZE, codes.getBitWidth() - (codes.getIsSigned() ? 1 : 0));
  }

  public static void checkSize(Field field, int entries) {
    if (entries > capacity(field)) {
      throw SqlState.NUMERIC_OVERFLOW.error(
          "The dictionary of column "
              + SqlText.name(field.getName())
              + " holds at most "
              + capacity(field)
              + " different values");
    }
  }
}
