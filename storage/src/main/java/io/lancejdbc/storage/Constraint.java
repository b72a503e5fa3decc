package io.lancejdbc.storage;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A named part of a table's definition that concerns some of its columns, by their exact names. */
public sealed interface Constraint {
  String name();

  /** Returns all columns that it reads; those of a key in the key's order. */
  List<String> columns();

  Constraint named(String newName);

  /** Tells whether no two rows may have the same values, unless one of those is NULL. */
  default boolean isUnique() {
    return false;
  }

  /**
   * Tells whether the key is just its columns in all rows, so that a foreign key can refer to it.
   */
  default boolean isPlainKey() {
    return isUnique();
  }

  /** Tells whether a row can break it. */
  default boolean binds() {
    return true;
  }

  /** What becomes of the rows that refer to a key which is deleted or updated. */
  enum Action {
    NO_ACTION,
    RESTRICT,
    CASCADE,
    SET_NULL,
    SET_DEFAULT;

    /** Returns the action as SQL spells it. */
    public String sql() {
      return name().replace('_', ' ');
    }

    public boolean changesRows() {
      return this != NO_ACTION && this != RESTRICT;
    }
  }

  /** Whether a foreign key is checked after each statement, or by the commit. */
  enum Timing {
    NOT_DEFERRABLE(""),
    INITIALLY_IMMEDIATE(" DEFERRABLE"),
    INITIALLY_DEFERRED(" DEFERRABLE INITIALLY DEFERRED");

    private final String clause;

    Timing(String clause) {
      this.clause = clause;
    }

    /** Returns the clause that declares it, with a space before it unless it is empty. */
    public String clause() {
      return clause;
    }
  }

  /** Lance's primary key. */
  record PrimaryKey(@Override String name, @Override List<String> columns) implements Constraint {
    @Override
    public PrimaryKey named(String newName) {
      return new PrimaryKey(newName, columns);
    }

    @Override
    public boolean isUnique() {
      return true;
    }
  }

  /** {@code UNIQUE}. */
  record Unique(@Override String name, @Override List<String> columns) implements Constraint {
    @Override
    public Unique named(String newName) {
      return new Unique(newName, columns);
    }

    @Override
    public boolean isUnique() {
      return true;
    }
  }

  /** {@code CHECK}, with the SQL text of a condition that must not be false. */
  record Check(@Override String name, @Override List<String> columns, String condition)
      implements Constraint {
    @Override
    public Check named(String newName) {
      return new Check(newName, columns, condition);
    }
  }

  /**
   * The child's half of a foreign key. It binds only while the parent has the {@link Referrer} of
   * the same id, which names the parent's columns.
   *
   * @param parent the names that the parent may have: two while it is being renamed, and none if it
   *     is the table itself
   */
  record ForeignKey(
      @Override String name,
      @Override List<String> columns,
      String id,
      List<TableName> parent,
      Action onDelete,
      Action onUpdate,
      Timing timing)
      implements Constraint {
    @Override
    public ForeignKey named(String newName) {
      return new ForeignKey(newName, columns, id, parent, onDelete, onUpdate, timing);
    }

    public ForeignKey withParent(List<TableName> names) {
      return new ForeignKey(name, columns, id, names, onDelete, onUpdate, timing);
    }
  }

  /**
   * The parent's half of a foreign key.
   *
   * @param child as {@link ForeignKey#parent}
   */
  record Referrer(String id, List<String> columns, List<TableName> child) {
    public Referrer withChild(List<TableName> names) {
      return new Referrer(id, columns, names);
    }
  }

  /**
   * An index that has no files: the driver finds its keys as it finds primary keys.
   *
   * @param where the SQL text of the condition on the rows that it covers; null for all
   */
  record Index(
      @Override String name,
      @Override List<String> columns,
      List<Part> parts,
      @Override boolean isUnique,
      @Nullable String where)
      implements Constraint {
    @Override
    public Index named(String newName) {
      return new Index(newName, columns, parts, isUnique, where);
    }

    @Override
    public boolean isPlainKey() {
      return isUnique && where == null && parts.stream().allMatch(Part::isColumn);
    }

    @Override
    public boolean binds() {
      return isUnique;
    }

    /** Returns the parts that are columns. */
    public List<String> plainColumns() {
      return parts.stream().filter(Part::isColumn).map(Part::text).toList();
    }
  }

  /** A part of an index's key: the exact name of a column, or the SQL text of an expression. */
  record Part(String text, boolean isColumn) {}
}
