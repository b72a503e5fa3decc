package io.lancejdbc.command.define;

import com.google.common.base.Strings;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.plan.validate.SequenceNames;
import io.lancejdbc.schema.FoundObject;
import io.lancejdbc.schema.LocalObject;
import io.lancejdbc.storage.ColumnMetadata;
import io.lancejdbc.storage.SchemaPath;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.TableName;
import io.lancejdbc.storage.objects.StoredObject;
import io.lancejdbc.storage.objects.StoredSequence;
import io.lancejdbc.storage.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The defaults of columns that name sequences. A name without a qualifier is beside its table. */
record SequenceDefaults(CommandContext context) {
  /** A default, and what each name in it means. */
  record Use(TableName table, String column, String text, Map<List<String>, FoundObject> names) {}

  /** Returns a new default whose sequences exist, and are named so that they stay the same. */
  @Nullable String bind(@Nullable String text, @Nullable SchemaPath home) {
    return text == null
        ? null
        : SequenceNames.replace(
            text,
            name -> {
              FoundObject found = context.localObjects().require(name, "sequence", context.names());
              if (found.schema() == null && home != null) {
                throw SqlState.INVALID_DEFINITION.error(
                    "A stored table cannot use the temporary sequence " + found.location());
              }
              return spelling(found.name(), home);
            });
  }

  private static List<String> spelling(TableName sequence, @Nullable SchemaPath home) {
    SchemaPath schema = sequence.schema();
    return schema == null || schema.equals(home)
        ? List.of(sequence.name())
        : List.of(schema.jdbcName(), sequence.name());
  }

  /** Searches every table that can be read, if there is a sequence among some objects. */
  List<Use> usesOf(List<? extends StoredObject> objects) {
    if (objects.stream().noneMatch(StoredSequence.class::isInstance)) {
      return List.of();
    }
    List<TableName> tables = new ArrayList<>();
    for (SchemaPath schema : context.catalog().allSchemas()) {
      context.catalog().tables(schema).forEach(name -> tables.add(new TableName(schema, name)));
    }
    context.localObjects().in(null).stream()
        .filter(local -> !local.isView())
        .forEach(local -> tables.add(new TableName(null, local.name())));
    Set<String> ids = objects.stream().map(StoredObject::id).collect(Collectors.toSet());
    return tables.stream()
        .flatMap(table -> usesIn(table).stream())
        .filter(
            use -> use.names().values().stream().anyMatch(each -> ids.contains(each.object().id())))
        .toList();
  }

  List<Use> usesIn(TableName table) {
    List<Use> uses = new ArrayList<>();
    for (TableColumn column : columns(table)) {
      String text = Strings.nullToEmpty(column.defaultValue());
      Map<List<String>, FoundObject> names = new HashMap<>();
      for (List<String> name : SequenceNames.in(text)) {
        String home = table.schema() == null ? LocalObject.TEMP : table.schema().jdbcName();
        List<String> qualified = name.size() > 1 ? name : List.of(home, name.get(0));
        names.computeIfAbsent(
            name, unused -> context.localObjects().findObject(qualified, context.names()));
      }
      if (!names.isEmpty()) {
        uses.add(new Use(table, column.name(), text, names));
      }
    }
    return uses;
  }

  /** A table that cannot be read does not hold up the work on a sequence. */
  private List<TableColumn> columns(TableName name) {
    try {
      TableLocation location = context.localObjects().locate(name, context.names());
      if (location == null) {
        return List.of();
      }
      try (Table table = context.opener().open(location, context.names().cancellation())) {
        return table.columns();
      }
    } catch (QueryException e) {
      if (e.state() == SqlState.CANCELLED || e.state() == SqlState.CONNECTION_LOST) {
        throw e;
      }
      return List.of();
    }
  }

  /**
   * Keeps a default's meaning after its table or some sequences have moved.
   *
   * @param moved the new names of sequences by their ids
   */
  void rewrite(Use use, TableName table, Map<String, TableName> moved) {
    String text =
        SequenceNames.replace(
            use.text(),
            name -> {
              FoundObject found = use.names().get(name);
              return found == null
                  ? name
                  : spelling(moved.getOrDefault(found.object().id(), found.name()), table.schema());
            });
    if (!text.equals(use.text())) {
      set(table, use.column(), text);
    }
  }

  void set(TableName table, String column, @Nullable String text) {
    TableLocation location = context.localObjects().locate(table, context.names());
    if (location != null) {
      context
          .latest(location)
          .definitions(context.newExecution())
          .columns()
          .setMetadata(column, ColumnMetadata.DEFAULT, text);
    }
  }
}
