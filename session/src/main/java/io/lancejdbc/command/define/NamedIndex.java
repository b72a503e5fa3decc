package io.lancejdbc.command.define;

import io.lancejdbc.command.CommandContext;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.Names;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.plan.validate.View;
import io.lancejdbc.schema.LocalObject;
import io.lancejdbc.storage.Constraint;
import io.lancejdbc.storage.Constraints;
import io.lancejdbc.storage.Relation;
import io.lancejdbc.storage.SchemaPath;
import io.lancejdbc.storage.search.Indexes;
import io.lancejdbc.storage.table.Table;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An index of any kind that a statement names.
 *
 * @param name its exact name
 */
record NamedIndex(Table table, String name) {
  /**
   * Finds an index, on a table or else in its schema; null if IF EXISTS allows none.
   *
   * @param parts its name, after any schema
   */
  static @Nullable NamedIndex find(
      List<String> parts, @Nullable TableReference on, boolean ifExists, CommandContext context) {
    String written = parts.get(parts.size() - 1);
    TableReference owner = on != null ? on : owner(parts, ifExists, context);
    if (owner == null) {
      return null;
    }
    Relation relation = context.tables().relation(owner);
    String name = relation instanceof View ? null : find(written, context.tables().resolve(owner));
    if (name != null) {
      return new NamedIndex(context.tables().resolve(owner), name);
    }
    String missing = "Table " + relation.location() + " has no index " + SqlText.name(written);
    if (!ifExists) {
      throw Names.suggest(
          SqlState.NO_SUCH_OBJECT.error(missing).about(written),
          written,
          Indexes.namesIn(relation));
    }
    context.tables().warn(missing);
    return null;
  }

  /** Returns the key or the index without files that has the name; null for an index of Lance's. */
  @Nullable Constraint constraint() {
    return Constraints.listOf(table).stream()
        .filter(
            each ->
                each.name().equals(name) && (each.isUnique() || each instanceof Constraint.Index))
        .findFirst()
        .orElse(null);
  }

  /**
   * An index with Lance's default name also answers to PostgreSQL's, which begins with the table's.
   */
  private static @Nullable String find(String written, Table table) {
    List<String> names = Indexes.namesIn(table);
    String exact = Names.only("index", written, names, each -> each);
    return exact != null
        ? exact
        : Names.only(
            "index",
            written,
            names.stream().filter(name -> name.matches(".*_idx\\d*")).toList(),
            name -> table.location().name() + "_" + name);
  }

  /** Finds the one table of the schema that has the index; null if IF EXISTS allows none. */
  private static @Nullable TableReference owner(
      List<String> parts, boolean ifExists, CommandContext context) {
    String name = parts.get(parts.size() - 1);
    context.names().checkUnambiguous(new TableReference.Named(parts));
    TableReference temporary = temporaryOwner(parts, context);
    if (temporary != null) {
      return temporary;
    }
    SchemaPath schema;
    try {
      schema = context.names().schema(parts.subList(0, parts.size() - 1));
    } catch (QueryException e) {
      if (ifExists && e.state() == SqlState.NO_SUCH_SCHEMA) {
        return null;
      }
      throw e;
    }
    List<TableReference> owners = new ArrayList<>();
    for (String stored : context.catalog().tables(schema)) {
      TableReference table = new StoredName(schema, stored).reference();
      if (find(name, context.tables().resolve(table)) != null) {
        owners.add(table);
      }
    }
    String object = "an index " + SqlText.name(name) + " in schema " + schema;
    if (owners.size() > 1) {
      throw SqlState.AMBIGUOUS_NAME
          .error("Several tables have " + object)
          .about(name)
          .withRemedy("add ON and the table");
    }
    if (owners.isEmpty() && !ifExists) {
      throw SqlState.NO_SUCH_OBJECT.error("No stored table has " + object).about(name);
    }
    return owners.isEmpty() ? null : owners.get(0);
  }

  private static @Nullable TableReference temporaryOwner(
      List<String> parts, CommandContext context) {
    String name = parts.get(parts.size() - 1);
    List<String> qualifier = parts.subList(0, parts.size() - 1);
    if (qualifier.isEmpty() || LocalObject.isTemp(qualifier)) {
      for (LocalObject local : context.localObjects().in(null)) {
        TableReference table = new TableReference.Direct(local.location());
        if (!local.isView() && find(name, context.tables().resolve(table)) != null) {
          return table;
        }
      }
    }
    return null;
  }
}
