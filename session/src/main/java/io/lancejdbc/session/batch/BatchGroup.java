package io.lancejdbc.session.batch;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.parser.LiteralShape;
import io.lancejdbc.session.execution.Argument;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive entries of a batch that are one statement with different arguments. Literals that
 * differ between them count as arguments.
 */
record BatchGroup(String sql, List<List<Argument>> rows) {
  /** Returns the longest group at the start of some entries. */
  static BatchGroup first(List<JdbcBatch.Entry> entries) {
    JdbcBatch.Entry first = entries.get(0);
    LiteralShape shape = first.arguments().isEmpty() ? LiteralShape.of(first.sql()) : null;
    if (shape == null || !shape.isPlain()) {
      return new BatchGroup(
          first.sql(),
          entries.stream()
              .takeWhile(entry -> entry.sql().equals(first.sql()))
              .map(JdbcBatch.Entry::arguments)
              .toList());
    }
    List<List<Argument>> rows = new ArrayList<>();
    BitSet varying = new BitSet();
    for (JdbcBatch.Entry entry : entries) {
      LiteralShape other = LiteralShape.of(entry.sql());
      List<Argument> values =
          other != null && other.pieces().equals(shape.pieces()) ? values(other) : null;
      if (other == null || values == null) {
        break;
      }
      rows.add(values);
      for (int i = 0; i < values.size(); i++) {
        if (!other.literals().get(i).equals(shape.literals().get(i))) {
          varying.set(i);
        }
      }
    }
    if (rows.isEmpty()) {
      return new BatchGroup(first.sql(), List.of(List.of()));
    }
    rows.replaceAll(row -> varying.stream().mapToObj(row::get).toList());
    return new BatchGroup(shape.withMarkers(varying), rows);
  }

  /** Returns null if a literal is malformed, which its own statement will report. */
  private static @Nullable List<Argument> values(LiteralShape shape) {
    try {
      return shape.literals().stream()
          .map(LiteralShape::value)
          .map(constant -> new Argument(constant.value(), constant.type()))
          .toList();
    } catch (QueryException e) {
      return null;
    }
  }
}
