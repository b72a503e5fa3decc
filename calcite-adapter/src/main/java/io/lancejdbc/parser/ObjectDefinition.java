package io.lancejdbc.parser;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A statement about a sequence or a view, other than {@link Definition.CreateView}. */
public sealed interface ObjectDefinition extends SqlStatement {
  /** Returns the objects that it is about. */
  List<List<String>> names();

  /** A statement about one object. */
  sealed interface OfOne extends ObjectDefinition {
    List<String> name();

    @Override
    default List<List<String>> names() {
      return List.of(name());
    }
  }

  /** The kinds of object. */
  enum Kind {
    VIEW,
    SEQUENCE
  }

  /**
   * The clauses of a sequence.
   *
   * @param options values by their lower-case keywords; an empty one asks for the default
   * @param ownedBy a table's name and then a column; empty for NONE; null if it is not written
   */
  record SequenceClauses(Map<String, String> options, @Nullable List<String> ownedBy) {}

  /** {@code CREATE SEQUENCE}. */
  record CreateSequence(
      @Override List<String> name, boolean temporary, boolean ifNotExists, SequenceClauses clauses)
      implements OfOne {}

  /** {@code ALTER SEQUENCE}. */
  record AlterSequence(@Override List<String> name, boolean ifExists, SequenceClauses clauses)
      implements OfOne {}

  /** {@code ALTER VIEW} or {@code ALTER SEQUENCE} with {@code RENAME TO}. */
  record Rename(Kind kind, @Override List<String> name, boolean ifExists, String newName)
      implements OfOne {}

  /** {@code DROP VIEW} or {@code DROP SEQUENCE}. */
  record Drop(Kind kind, @Override List<List<String>> names, boolean ifExists, boolean cascade)
      implements ObjectDefinition {}

  /** {@code COMMENT ON VIEW}; no text removes the comment. */
  record CommentOnView(@Override List<String> name, @Nullable String text) implements OfOne {}
}
