package io.lancejdbc.storage.search;

import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.storage.index.IndexKind;
import java.util.BitSet;
import java.util.List;

/**
 * Words to look for.
 *
 * @param columns stored text, over the table's columns
 * @param slop how many other words may stand among those of a phrase
 * @param fuzziness how many characters of a word may differ
 */
public record TextRequest(
    List<Expression> columns, String text, Match match, int slop, int fuzziness) {
  public static final int MAX_FUZZINESS = 2;

  /** Which rows are hits. */
  public enum Match {
    ANY_WORD,
    ALL_WORDS,
    PHRASE
  }

  /** Tells whether a column of some type can be searched for words. */
  public static boolean isText(DataType type) {
    return IndexKind.isText(type);
  }

  /** Returns a new set of the table's columns that hold the text. */
  public BitSet readColumns() {
    BitSet read = new BitSet();
    columns.forEach(column -> read.or(Expressions.columns(column)));
    return read;
  }
}
