package io.lancejdbc.storage.table;

import io.lancejdbc.engine.cast.Coercion;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.storage.Constraint;
import io.lancejdbc.storage.Constraint.ForeignKey;
import io.lancejdbc.storage.Constraint.Referrer;
import io.lancejdbc.storage.Constraints;
import io.lancejdbc.storage.Relation;
import io.lancejdbc.storage.SchemaPath;
import io.lancejdbc.storage.TableName;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Joins the halves of foreign keys. A half whose other table is gone, or lacks its half, has lapsed
 * and binds nobody, so the two tables need not change in one commit. It is a service of an
 * execution.
 */
public record ForeignKeys(Finder finder) {
  /** Opens tables, which stay the finder's. */
  public interface Finder {
    @Nullable Table find(TableName name);
  }

  /**
   * A foreign key that binds.
   *
   * @param parentColumns in the order of the key's columns
   */
  public record Link(Table child, ForeignKey key, Table parent, List<String> parentColumns) {
    /** Returns the name of the parent's primary key or unique constraint. */
    public @Nullable String keyName() {
      Constraint found = keyOn(Constraints.listOf(parent), parentColumns);
      return found == null ? null : found.name();
    }

    public boolean isSelfReference() {
      return key.parent().isEmpty();
    }
  }

  /** Returns the first constraint that makes just some columns unique, in any order; or null. */
  public static @Nullable Constraint keyOn(List<Constraint> constraints, List<String> columns) {
    return constraints.stream()
        .filter(Constraint::isPlainKey)
        .filter(key -> Set.copyOf(key.columns()).equals(Set.copyOf(columns)))
        .findFirst()
        .orElse(null);
  }

  /** Tells whether a column of one type can refer to one of another. */
  public static boolean areComparable(DataType one, DataType other) {
    return Coercion.isText(one) == Coercion.isText(other)
        && Coercion.comparisonKeyType(one, other) != null;
  }

  /** Returns the foreign keys of a table. */
  public List<Link> of(Table child) {
    return child.constraints().foreignKeys().stream()
        .map(key -> toParent(child, key))
        .filter(Objects::nonNull)
        .toList();
  }

  /** Returns the foreign keys that refer to a table, its own included. */
  public List<Link> to(Table parent) {
    return parent.constraints().referrers().stream()
        .map(referrer -> toChild(parent, referrer))
        .filter(Objects::nonNull)
        .toList();
  }

  /** Returns null if the key has lapsed. */
  public @Nullable Link toParent(Table child, ForeignKey key) {
    Table parent = follow(child, key.parent(), table -> referrer(table, key.id()) != null);
    Referrer back = parent == null ? null : referrer(parent, key.id());
    return parent != null
            && back != null
            && leadsTo(child, parent, back.child(), table -> key(table, key.id()) != null)
        ? new Link(child, key, parent, back.columns())
        : null;
  }

  /** Returns null if the key has lapsed. */
  public @Nullable Link toChild(Table parent, Referrer referrer) {
    String id = referrer.id();
    Table child = follow(parent, referrer.child(), table -> key(table, id) != null);
    ForeignKey back = child == null ? null : key(child, id);
    return child != null
            && back != null
            && leadsTo(parent, child, back.parent(), table -> referrer(table, id) != null)
        ? new Link(child, back, parent, referrer.columns())
        : null;
  }

  /** A copy of a table has the same ids as its original, which alone the other half names. */
  private boolean leadsTo(Table wanted, Table from, List<TableName> names, Predicate<Table> test) {
    if (names.stream().anyMatch(name -> name.means(wanted.location()))) {
      return true;
    }
    Table found = follow(from, names, test);
    return found != null && found.location().uri().equals(wanted.location().uri());
  }

  /** A connection may have another root than the one that made the key, and see other schemas. */
  private @Nullable Table follow(Table from, List<TableName> names, Predicate<Table> test) {
    if (names.isEmpty()) {
      return test.test(from) ? from : null;
    }
    Set<TableName> candidates = new LinkedHashSet<>(names);
    SchemaPath own = SchemaPath.parse(from.location().schema());
    for (TableName name : names) {
      if (own != null && !name.isTemporary()) {
        candidates.add(new TableName(own, name.name()));
      }
    }
    for (TableName name : candidates) {
      Table table = finder.find(name);
      if (table != null && test.test(table)) {
        return table;
      }
    }
    return null;
  }

  /** Returns a child's half with an id, or null. */
  public static @Nullable ForeignKey key(Relation table, String id) {
    return table.constraints().foreignKeys().stream()
        .filter(key -> key.id().equals(id))
        .findFirst()
        .orElse(null);
  }

  /** Returns a parent's half with an id, or null. */
  public static @Nullable Referrer referrer(Relation table, String id) {
    return table.constraints().referrers().stream()
        .filter(referrer -> referrer.id().equals(id))
        .findFirst()
        .orElse(null);
  }
}
