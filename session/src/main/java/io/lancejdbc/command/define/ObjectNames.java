package io.lancejdbc.command.define;

import io.lancejdbc.command.CommandContext;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.parser.ObjectDefinition;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.schema.FoundObject;
import io.lancejdbc.schema.LocalObject;
import io.lancejdbc.storage.SchemaPath;
import io.lancejdbc.storage.TableName;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Finds the view or sequence that a statement changes, and checks the name of a new one. */
record ObjectNames(CommandContext context) {
  @Nullable LocalObject temporaryView(List<String> name) {
    LocalObject local = context.localObjects().findTemporary(new TableReference.Named(name));
    return local != null && local.isView() ? local : null;
  }

  /** Returns null only for a missing one that may be missing; 42809 for another kind. */
  @Nullable FoundObject find(List<String> name, ObjectDefinition.Kind kind, boolean ifExists) {
    TableReference.Named named = new TableReference.Named(name);
    context.names().checkUnambiguous(named);
    try {
      return context
          .localObjects()
          .require(name, kind.name().toLowerCase(Locale.ROOT), context.names());
    } catch (QueryException e) {
      if (ifExists && Targets.isMissing(e)) {
        return null;
      }
      throw e;
    }
  }

  /** Tells whether a table, view or sequence has a name, in any case. */
  boolean exists(StoredName name) {
    return name.table(context) != null
        || context.localObjects().find(name.schema(), name.name()) != null
        || name.object(context) != null;
  }

  /** Refuses a name that is taken, or that a table could not have. Returns any warnings. */
  List<String> checkFree(TableName name) {
    SchemaPath schema = name.schema();
    if (schema != null) {
      context.catalogChanges().checkNewName(schema, name.name());
      return new StoredName(schema, name.name()).checkFree(context);
    }
    for (LocalObject local : context.localObjects().in(null)) {
      if (local.name().equals(name.name())) {
        throw local.alreadyExists();
      }
    }
    return List.of();
  }
}
