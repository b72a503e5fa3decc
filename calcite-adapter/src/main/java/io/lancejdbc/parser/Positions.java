package io.lancejdbc.parser;

import io.lancejdbc.engine.error.QueryException;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Finds the text at the positions of a parse tree, and adds positions to errors. */
public final class Positions {
  private final String sql;
  private final int[] lineStarts;

  public Positions(String sql) {
    this.sql = sql;
    IntStream.Builder starts = IntStream.builder().add(0);
    for (int i = 0; i < sql.length(); i++) {
      char c = sql.charAt(i);
      if (c == '\n' || (c == '\r' && !sql.startsWith("\n", i + 1))) {
        starts.add(i + 1);
      }
    }
    lineStarts = starts.build().toArray();
  }

  /** Adds a node's position to a failure, unless an inner node has added its own. */
  public static QueryException locate(QueryException failure, SqlNode node) {
    SqlParserPos position = node.getParserPosition();
    return locate(failure, position.getLineNum(), position.getColumnNum());
  }

  static QueryException locate(QueryException failure, int line, int column) {
    // An error in a data file names its own line, which a second position would obscure.
    boolean located = failure.position() != null || failure.dataLine() > 0;
    return line <= 0 || located ? failure : failure.at(new QueryException.Position(line, column));
  }

  public String sql() {
    return sql;
  }

  /** Returns the line of a character, counted from 1. */
  int line(int offset) {
    int found = Arrays.binarySearch(lineStarts, offset);
    return found >= 0 ? found + 1 : Math.max(1, -found - 1);
  }

  int column(int offset) {
    return offset - lineStarts[line(offset) - 1] + 1;
  }

  public int start(SqlParserPos position) {
    return lineStarts[position.getLineNum() - 1] + position.getColumnNum() - 1;
  }

  public String text(SqlParserPos position) {
    return sql.substring(
        start(position), lineStarts[position.getEndLineNum() - 1] + position.getEndColumnNum());
  }
}
