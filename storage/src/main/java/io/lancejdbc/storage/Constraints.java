package io.lancejdbc.storage;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.storage.Constraint.ForeignKey;
import io.lancejdbc.storage.Constraint.Referrer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/**
 * The constraints that the metadata of a table's schema holds.
 *
 * @param declared in the order of their making. The primary key is Lance's own, and is among them
 *     only for its name
 * @param referrers one for each foreign key that refers, or once referred, to the table
 * @param readable false if the metadata is damaged or from a later release
 */
public record Constraints(List<Constraint> declared, List<Referrer> referrers, boolean readable) {
  public static final String METADATA_KEY = "lance-jdbc:constraints";
  public static final Constraints NONE = new Constraints(List.of(), List.of());

  public Constraints(List<Constraint> declared, List<Referrer> referrers) {
    this(List.copyOf(declared), List.copyOf(referrers), true);
  }

  /** Reads a schema's metadata. What concerns a column that another program dropped is left out. */
  public static Constraints read(Map<String, String> metadata, List<Field> fields) {
    String text = metadata.get(METADATA_KEY);
    if (text == null) {
      return NONE;
    }
    Constraints stored = ConstraintJson.read(text);
    return stored == null
        ? new Constraints(List.of(), List.of(), false)
        : stored.on(fields.stream().map(Field::getName).toList()::containsAll);
  }

  /** Returns all of a table's constraints, the primary key first. */
  public static List<Constraint> listOf(Relation table) {
    return table.constraints().withPrimaryKey(table.location().name(), table.primaryKey());
  }

  /** Does {@link #listOf} for a table that may not exist yet. */
  public List<Constraint> withPrimaryKey(String table, List<String> key) {
    List<Constraint> all = new ArrayList<>(declared.size() + 1);
    String keyName = primaryKeyName(table);
    for (Constraint constraint : declared) {
      if (!(constraint instanceof Constraint.PrimaryKey)) {
        all.add(constraint);
      } else if (constraint.columns().equals(key)) {
        keyName = constraint.name();
      }
    }
    if (!key.isEmpty()) {
      all.add(0, new Constraint.PrimaryKey(keyName, key));
    }
    return all;
  }

  /** Returns the default name of a table's primary key. */
  public static String primaryKeyName(String table) {
    return table + "_pkey";
  }

  /** Stores the name of the primary key, which then no longer follows the table's. */
  public Constraints withKeyName(Constraint key) {
    return without(Constraint.PrimaryKey.class::isInstance).plus(key);
  }

  /** Returns the value for {@link #METADATA_KEY}; null if there is nothing to store. */
  public @Nullable String text() {
    return isEmpty() ? null : ConstraintJson.write(this);
  }

  public boolean isEmpty() {
    return readable && declared.isEmpty() && referrers.isEmpty();
  }

  /** Fails if the constraints are unknown, so that no change can be checked. */
  public Constraints checkReadable(TableLocation table) {
    if (!readable) {
      throw SqlState.NOT_SUPPORTED
          .error("The constraints of table " + table + " are damaged, or from a later release")
          .about(table.toString())
          .withRemedy("upgrade the driver, or copy the table with CREATE TABLE AS");
    }
    return this;
  }

  /** Tells whether a column's values are limited by these, a foreign key that refers to it too. */
  public boolean bind(String column) {
    return !readable
        || !on(columns -> columns.contains(column)).without(each -> !each.binds()).isEmpty();
  }

  /** Returns the child's halves of foreign keys, some of which may have lapsed. */
  public List<ForeignKey> foreignKeys() {
    return ImmutableList.copyOf(Iterables.filter(declared, ForeignKey.class));
  }

  /** Tells whether the table has either half of a foreign key. */
  public boolean hasReferences() {
    return !referrers.isEmpty() || (!declared.isEmpty() && !foreignKeys().isEmpty());
  }

  /** Tells whether a change that was checked against earlier constraints may break these. */
  public boolean demandMoreThan(Constraints earlier, boolean removesRows) {
    return !readable
        || declared.stream().anyMatch(each -> each.binds() && !earlier.declared.contains(each))
        || (removesRows && !earlier.referrers.containsAll(referrers));
  }

  public Constraints plus(Constraint constraint) {
    return new Constraints(
        Stream.concat(declared.stream(), Stream.of(constraint)).toList(), referrers);
  }

  public Constraints plus(Referrer referrer) {
    return new Constraints(
        declared, Stream.concat(referrers.stream(), Stream.of(referrer)).toList());
  }

  public Constraints without(Predicate<Constraint> unwanted) {
    return new Constraints(declared.stream().filter(unwanted.negate()).toList(), referrers);
  }

  /** Leaves out both halves of the foreign keys with some ids. */
  public Constraints withoutLinks(Collection<String> ids) {
    return new Constraints(
        without(each -> each instanceof ForeignKey key && ids.contains(key.id())).declared,
        referrers.stream().filter(referrer -> !ids.contains(referrer.id())).toList());
  }

  /** Keeps what concerns lists of columns that pass a test. */
  public Constraints on(Predicate<List<String>> columns) {
    return new Constraints(
        without(constraint -> !columns.test(constraint.columns())).declared,
        referrers.stream().filter(referrer -> columns.test(referrer.columns())).toList());
  }

  /**
   * Returns these constraints of a version that is restored. Other tables go on referring to it,
   * and keep the names that they have by now.
   */
  public Constraints restoredOver(Constraints latest) {
    Constraints merged = this;
    for (ForeignKey key : latest.foreignKeys()) {
      merged = key.parent().isEmpty() ? merged : merged.pointing(List.of(key.id()), key.parent());
    }
    for (Referrer half : latest.referrers) {
      if (!half.child().isEmpty()) {
        merged =
            referrers.stream().anyMatch(old -> old.id().equals(half.id()))
                ? merged.pointing(List.of(half.id()), half.child())
                : merged.plus(half);
      }
    }
    return merged;
  }

  /** Gives the other table of the foreign keys with some ids new names. */
  public Constraints pointing(Collection<String> ids, List<TableName> names) {
    return new Constraints(
        Lists.transform(
            declared,
            each ->
                each instanceof ForeignKey key && ids.contains(key.id())
                    ? key.withParent(names)
                    : each),
        Lists.transform(referrers, each -> ids.contains(each.id()) ? each.withChild(names) : each));
  }
}
