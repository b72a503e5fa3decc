package io.lancejdbc.jdbc.metadata;

import io.lancejdbc.session.metadata.CatalogMetadata;
import io.lancejdbc.session.metadata.CatalogMetadata.TableName;
import io.lancejdbc.storage.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The tables that the arguments of a metadata call select. It lists only what wildcards need. */
record TableSearch(
    CatalogMetadata metadata, @Nullable String catalog, NamePattern schema, NamePattern table) {

  /** Nothing here has a catalog. Tools that want every catalog pass {@code %}. */
  static boolean selectsAnything(@Nullable String catalog) {
    return catalog == null || catalog.isEmpty() || catalog.equals("%");
  }

  boolean selects(TableName found) {
    return selectsAnything(catalog)
        && schema.matches(found.schema())
        && table.matches(found.name());
  }

  List<TableName> tables() {
    List<TableName> tables =
        schemas().stream()
            .flatMap(name -> metadata.tables(name).stream())
            .filter(found -> table.matches(found.name()))
            .toList();
    TableSearch nested = tables.isEmpty() ? nested() : null;
    return nested == null ? tables : nested.tables();
  }

  /**
   * Opens each table and gathers the rows that a reader makes of it. A table that cannot be opened
   * is an error only where it is the one that was asked for.
   */
  <T> List<T> read(BiFunction<TableName, Relation, List<T>> reader) {
    String name = table.literal();
    List<TableName> tables =
        name == null || nested() != null
            ? tables()
            : schemas().stream().map(s -> new TableName(s, name)).toList();
    boolean alone = tables.size() == 1 && name != null;
    List<T> rows = new ArrayList<>();
    for (TableName found : tables) {
      Function<Relation, List<T>> rowsOf = relation -> reader.apply(found, relation);
      rows.addAll(alone ? metadata.read(found, rowsOf) : metadata.readOrSkip(found, rowsOf));
    }
    return rows;
  }

  /** LibreOffice asks for the table {@code t} of schema {@code a.b} as {@code b.t} of {@code a}. */
  private @Nullable TableSearch nested() {
    List<NamePattern> halves = table.splitAtLastDot();
    return halves.isEmpty() || schema.isOpen()
        ? null
        : new TableSearch(metadata, catalog, schema.dot(halves.get(0)), halves.get(1));
  }

  /** Returns the schemas to look in, which need not exist. */
  private List<String> schemas() {
    if (!selectsAnything(catalog)) {
      return List.of();
    }
    String name = schema.literal();
    return name != null
        ? List.of(name)
        : metadata.schemas().stream().filter(schema::matches).toList();
  }
}
