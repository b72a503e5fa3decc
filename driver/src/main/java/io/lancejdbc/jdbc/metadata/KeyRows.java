package io.lancejdbc.jdbc.metadata;

import com.google.common.collect.Lists;
import io.lancejdbc.session.metadata.CatalogMetadata.TableName;
import io.lancejdbc.session.metadata.Reference;
import io.lancejdbc.storage.Constraint;
import io.lancejdbc.storage.Constraints;
import io.lancejdbc.storage.Relation;
import io.lancejdbc.storage.TableIndex;
import java.sql.DatabaseMetaData;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The metadata rows of a table's keys and indexes, in the order that JDBC prescribes. */
final class KeyRows {
  private static final Comparator<TableName> BY_NAME =
      Comparator.comparing(TableName::schema).thenComparing(TableName::name);

  private KeyRows() {}

  /** An index or a key, as {@code getIndexInfo} shows both. */
  private record Index(
      String name, boolean unique, List<String> parts, boolean ordered, @Nullable String where) {}

  static List<Row> primaryKey(TableName table, Relation relation) {
    List<String> key = relation.primaryKey();
    return key.stream()
        .sorted()
        .map(
            column ->
                Layout.PRIMARY_KEYS
                    .row()
                    .table(table)
                    .set("COLUMN_NAME", column)
                    .set("KEY_SEQ", key.indexOf(column) + 1)
                    .set("PK_NAME", Constraints.listOf(relation).get(0).name()))
        .toList();
  }

  static List<Row> indexes(TableName table, Relation relation, boolean onlyUnique) {
    List<Index> indexes = new ArrayList<>();
    for (TableIndex index : relation.indexes()) {
      indexes.add(
          new Index(index.name(), false, index.columns(), index.method().equals("BTREE"), null));
    }
    for (Constraint constraint : Constraints.listOf(relation)) {
      if (constraint instanceof Constraint.Index index) {
        indexes.add(
            new Index(
                index.name(),
                index.isUnique(),
                Lists.transform(index.parts(), Constraint.Part::text),
                false,
                index.where()));
      } else if (constraint.isUnique()) {
        indexes.add(new Index(constraint.name(), true, constraint.columns(), false, null));
      }
    }
    indexes.removeIf(index -> onlyUnique && !index.unique());
    indexes.sort(Comparator.comparing((Index index) -> !index.unique()).thenComparing(Index::name));
    List<Row> rows = new ArrayList<>();
    for (Index index : indexes) {
      for (int i = 0; i < index.parts().size(); i++) {
        rows.add(
            Layout.INDEXES
                .row()
                .table(table)
                .set("NON_UNIQUE", !index.unique())
                .set("INDEX_NAME", index.name())
                .set("TYPE", DatabaseMetaData.tableIndexOther)
                .set("ORDINAL_POSITION", i + 1)
                .set("COLUMN_NAME", index.parts().get(i))
                .set("ASC_OR_DESC", index.ordered() ? "A" : null)
                .set("FILTER_CONDITION", index.where()));
      }
    }
    return rows;
  }

  /**
   * Returns the rows of foreign keys, ordered by one of their tables. The rows of each key stay
   * together, which tools rely on where two keys join the same tables.
   */
  static List<Row> foreignKeys(List<Reference> references, Function<Reference, TableName> order) {
    return references.stream()
        .sorted(
            Comparator.comparing(order, BY_NAME).thenComparing(reference -> reference.key().name()))
        .flatMap(
            reference ->
                IntStream.range(0, reference.parentColumns().size())
                    .mapToObj(i -> foreignKey(reference, i)))
        .toList();
  }

  private static Row foreignKey(Reference reference, int column) {
    Constraint.ForeignKey key = reference.key();
    return Layout.FOREIGN_KEYS
        .row()
        .set("PKTABLE_SCHEM", reference.parent().schema())
        .set("PKTABLE_NAME", reference.parent().name())
        .set("PKCOLUMN_NAME", reference.parentColumns().get(column))
        .set("FKTABLE_SCHEM", reference.child().schema())
        .set("FKTABLE_NAME", reference.child().name())
        .set("FKCOLUMN_NAME", key.columns().get(column))
        .set("KEY_SEQ", column + 1)
        .set("UPDATE_RULE", rule(key.onUpdate()))
        .set("DELETE_RULE", rule(key.onDelete()))
        .set("FK_NAME", key.name())
        .set("PK_NAME", reference.parentKey().name())
        .set(
            "DEFERRABILITY",
            switch (key.timing()) {
              case NOT_DEFERRABLE -> DatabaseMetaData.importedKeyNotDeferrable;
              case INITIALLY_IMMEDIATE -> DatabaseMetaData.importedKeyInitiallyImmediate;
              case INITIALLY_DEFERRED -> DatabaseMetaData.importedKeyInitiallyDeferred;
            });
  }

  private static int rule(Constraint.Action action) {
    return switch (action) {
      case NO_ACTION -> DatabaseMetaData.importedKeyNoAction;
      case RESTRICT -> DatabaseMetaData.importedKeyRestrict;
      case CASCADE -> DatabaseMetaData.importedKeyCascade;
      case SET_NULL -> DatabaseMetaData.importedKeySetNull;
      case SET_DEFAULT -> DatabaseMetaData.importedKeySetDefault;
    };
  }
}
