package io.lancejdbc.command.define;

import com.google.common.collect.ImmutableList;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.Names;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.storage.SchemaPath;
import io.lancejdbc.storage.TableName;
import io.lancejdbc.storage.objects.ObjectSet;
import io.lancejdbc.storage.objects.StoredObject;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A name in an existing schema of the catalog, which a table or a schema may have or get. */
record StoredName(SchemaPath schema, String name) {

  /** Binds a table's name, whose schema must exist and have only one reading. */
  static StoredName ofTable(List<String> parts, CommandContext context) {
    List<String> qualifier = parts.subList(0, parts.size() - 1);
    context.names().checkUnambiguous(new TableReference.Named(parts));
    // The current schema may have been dropped.
    List<String> schema =
        qualifier.isEmpty() ? fromRoot(context.names().schema(qualifier)) : qualifier;
    return new StoredName(context.names().schema(schema), parts.get(qualifier.size()));
  }

  static StoredName of(SchemaPath path) {
    int last = path.levels().size() - 1;
    return new StoredName(new SchemaPath(path.levels().subList(0, last)), path.levels().get(last));
  }

  /** Returns the fully qualified name of a schema, which is unambiguous. */
  static List<String> fromRoot(SchemaPath schema) {
    return ImmutableList.<String>builder()
        .add(SchemaPath.ROOT_NAME)
        .addAll(schema.levels())
        .build();
  }

  /** Returns the stored table that this name finds, in its own case; null if there is none. */
  @Nullable StoredName table(CommandContext context) {
    String found = Names.only("table", name, context.catalog().tables(schema), each -> each);
    return found == null ? null : new StoredName(schema, found);
  }

  /**
   * Fails if exactly this name is taken by a table or a schema, which share their names. Returns a
   * warning if one differs from it only in case.
   */
  List<String> checkFree(CommandContext context) {
    List<String> tables = new ArrayList<>(context.catalog().tables(schema));
    context.localObjects().in(schema).forEach(external -> tables.add(external.name()));
    if (tables.contains(name)) {
      throw SqlState.TABLE_EXISTS.error("Table " + this + " already exists").about(name);
    }
    ObjectSet objects = context.names().objectsIn(schema).read();
    objects.checkFree(name, "");
    objects.named().forEach(object -> tables.add(object.name()));
    List<String> schemas = childSchemas(context);
    if (schemas.contains(name)) {
      throw SqlState.SCHEMA_EXISTS
          .error("Schema " + schema.child(name) + " already exists")
          .about(schema.child(name).jdbcName());
    }
    return Stream.concat(tables.stream(), schemas.stream())
        .filter(name::equalsIgnoreCase)
        .map(other -> this + " differs only in case from " + new StoredName(schema, other))
        .toList();
  }

  /** Returns the view or sequence that this name finds; null if there is none. */
  @Nullable StoredObject object(CommandContext context) {
    return context.names().objectsIn(schema).read().find(name);
  }

  List<String> childSchemas(CommandContext context) {
    return context.catalog().childSchemas(schema).stream().map(child -> of(child).name()).toList();
  }

  TableName tableName() {
    return new TableName(schema, name);
  }

  TableReference reference() {
    return new TableReference.Named(fromRoot(schema.child(name)));
  }

  @Override
  public String toString() {
    return schema + "." + SqlText.name(name);
  }
}
