package io.lancejdbc.schema;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.type.Names;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.files.FileTable;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.storage.SchemaPath;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.catalog.Catalog;
import io.lancejdbc.storage.catalog.TableOpener;
import io.lancejdbc.storage.objects.ObjectSet;
import io.lancejdbc.storage.objects.ObjectTable;
import io.lancejdbc.storage.objects.SchemaObjects;
import io.lancejdbc.storage.objects.StoredObject;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.schema.lookup.Lookup;
import org.apache.calcite.schema.lookup.Named;
import org.jspecify.annotations.Nullable;

/**
 * Finds the schema or table that a name in one statement means, and looks each up only once. A
 * qualifier may have two readings; each is tried exactly, which for a table takes one request at
 * any depth, and then with case ignored.
 */
public final class NameResolver {

  private final Lake lake;
  private final SchemaPath current;

  private final LanceSchema root;

  public NameResolver(
      Catalog catalog,
      TableOpener opener,
      SchemaPath current,
      boolean fileAccess,
      Cancellation cancellation) {

    this.lake =
        new Lake(catalog.cancelledBy(cancellation), opener, cancellation, false, fileAccess);
    this.current = current;

    this.root = new LanceSchema(lake, SchemaPath.ROOT, true);
  }

  /** Returns fresh names whose requests another token cancels. */
  public NameResolver cancelledBy(Cancellation token) {
    return new NameResolver(catalog(), lake.opener(), current, lake.fileAccess(), token);
  }

  public Catalog catalog() {
    return lake.catalog();
  }

  TableOpener opener() {
    return lake.opener();
  }

  public Cancellation cancellation() {
    return lake.cancellation();
  }

  public SchemaPath currentSchema() {
    return current;
  }

  /**
   * Returns the existing schema that a name in SQL means; the current one if the name is empty. A
   * JDBC name is a name of one part.
   */
  public SchemaPath schema(List<String> writtenName) {
    return writtenName.isEmpty() ? current : existing(writtenName).get(0).path();
  }

  /** Refuses a name whose qualifier means two schemas. A statement must not change such a table. */
  public void checkUnambiguous(TableReference reference) {
    if (reference instanceof TableReference.Named named) {
      checkUnambiguous(named.qualifier());
    }
  }

  /** Fails if the connection allows no paths in SQL. */
  public void checkFileAccess() {
    if (!lake.fileAccess()) {
      throw SqlState.NOT_PERMITTED.error(
          "A path in SQL is not allowed, because this connection has file_access=false");
    }
  }

  /** Finds a table without opening it. An unknown or ambiguous name fails. */
  public TableLocation locate(TableReference reference) {
    if (reference instanceof TableReference.Direct direct) {
      return direct.location();
    }
    if (reference instanceof TableReference.Named named) {
      return table(named.parts()).location();
    }
    checkFileAccess();
    if (!(reference instanceof TableReference.Located located)) {
      throw SqlState.NOT_SUPPORTED.error("AS OF is not supported");
    }
    return lake.catalog().locatePath(located.path());
  }

  /** Tells whether a table has exactly this name. */
  public boolean isTable(TableReference.Named name) {
    return exactly(name.qualifier(), name.name()) != null;
  }

  /** Returns the stored view or sequence that a name means; null if there is none. */
  public @Nullable FoundObject findObject(TableReference.Named name) {
    List<SchemaPath> schemas =
        name.qualifier().isEmpty() ? List.of(current) : readings(name.qualifier());
    FoundObject found = findObject(schemas, name.name());
    if (found != null || name.qualifier().isEmpty()) {
      return found;
    }
    try {
      return findObject(
          existing(name.qualifier()).stream().map(LanceSchema::path).toList(), name.name());
    } catch (QueryException e) {
      if (e.state() != SqlState.NO_SUCH_SCHEMA) {
        throw e;
      }
      return null;
    }
  }

  private @Nullable FoundObject findObject(List<SchemaPath> schemas, String name) {
    for (SchemaPath path : schemas) {
      ObjectSet objects = root.descendant(path.levels()).objects();
      StoredObject object = objects.find(name);
      if (object != null) {
        return new FoundObject(path, objectsIn(path), objects, object);
      }
    }
    return null;
  }

  public SchemaObjects objectsIn(SchemaPath schema) {
    return new ObjectTable(catalog(), lake.opener(), schema);
  }

  /** One part may mean one schema as a JDBC name, and another as a level. */
  private void checkUnambiguous(List<String> qualifier) {
    if (qualifier.size() != 1 || qualifier.get(0).equalsIgnoreCase(SchemaPath.ROOT_NAME)) {
      return;
    }
    List<SchemaPath> readings = readings(qualifier);
    List<LanceSchema> found = new ArrayList<>();
    if (readings.size() > 1) {
      readings.forEach(path -> addIfFound(found, path.levels(), true));
    }
    if (found.size() > 1) {
      throw SqlState.AMBIGUOUS_NAME
          .error("The schema name " + SqlText.quotedName(qualifier.get(0)) + " is ambiguous")
          .about(qualifier.get(0))
          .withRemedy(
              "write " + spelling(found.get(0).path()) + " or " + spelling(found.get(1).path()));
    }
  }

  private static String spelling(SchemaPath path) {
    String levels = SqlText.qualifiedName(path.levels());
    return path.levels().size() > 1 ? levels : SchemaPath.ROOT_NAME + "." + levels;
  }

  private LanceTable table(List<String> parts) {
    try {
      return find(parts);
    } catch (QueryException e) {
      String path = String.join(".", parts);
      boolean missing = e.state() == SqlState.NO_SUCH_TABLE || e.state() == SqlState.NO_SUCH_SCHEMA;
      if (missing && FileTable.hasFileExtension(path) && e.remedy() == null) {
        throw e.withRemedy("a file goes in single quotes: " + SqlText.string(path));
      }
      throw e;
    }
  }

  private LanceTable find(List<String> parts) {
    List<String> qualifier = parts.subList(0, parts.size() - 1);
    String name = parts.get(qualifier.size());
    LanceTable exact = exactly(qualifier, name);
    if (exact != null) {
      return exact;
    }
    if (LocalObject.isTemp(qualifier)
        && root.subSchemas().getIgnoreCase(qualifier.get(0)) == null) {
      throw SqlState.NO_SUCH_TABLE
          .error("Temporary table " + SqlText.name(name) + " does not exist")
          .about(name);
    }
    List<LanceSchema> schemas =
        qualifier.isEmpty() ? List.of(root.descendant(current.levels())) : existing(qualifier);
    for (LanceSchema schema : schemas) {
      Named<LanceTable> table = schema.tableLookup().getIgnoreCase(name);
      if (table != null && schema.objects().exactly(name) == null) {
        return table.entity();
      }
    }
    LanceSchema schema = schemas.get(0);
    LanceTable nested = qualifier.size() == 1 ? splitAtFirstDot(schema, name) : null;
    if (nested != null) {
      return nested;
    }
    throw noSuchTable(schema.path(), name, schema.tableLookup().names());
  }

  private @Nullable LanceTable exactly(List<String> qualifier, String name) {
    for (SchemaPath path : qualifier.isEmpty() ? List.of(current) : readings(qualifier)) {
      LanceTable table = root.descendant(path.levels()).tableLookup().get(name);
      if (table != null) {
        return table;
      }
    }
    return null;
  }

  /** Returns the error for a name that is none of a schema's tables. */
  public static QueryException noSuchTable(
      SchemaPath schema, String name, Collection<String> tables) {
    return Names.suggest(
        SqlState.NO_SUCH_TABLE.error(
            "Table " + SqlText.name(name) + " does not exist in schema " + schema),
        name,
        tables);
  }

  /** Tools such as LibreOffice write the table {@code t} of schema {@code a.b} as "a"."b.t". */
  private static @Nullable LanceTable splitAtFirstDot(LanceSchema top, String name) {
    List<String> parts = List.of(name.split("\\.", -1));
    if (parts.size() == 1 || parts.contains("") || top.path().levels().size() != 1) {
      return null;
    }
    LanceSchema schema = top;
    for (String level : parts.subList(0, parts.size() - 1)) {
      schema = schema.subSchemas().get(level);
      if (schema == null) {
        return null;
      }
    }
    return schema.tableLookup().get(parts.get(parts.size() - 1));
  }

  /** Returns the readings of a qualifier that exist, the exact ones first; at least one. */
  private List<LanceSchema> existing(List<String> written) {
    List<SchemaPath> readings = readings(written);
    List<LanceSchema> found = new ArrayList<>();
    for (SchemaPath path : readings) {
      addIfFound(found, path.levels(), false);
    }
    if (found.isEmpty()) {
      SchemaPath first = readings.get(0);
      if (first.levels().get(0).equalsIgnoreCase(SchemaPath.ROOT_NAME) && isUnquotedMain(written)) {
        addIfFound(found, first.levels().subList(1, first.levels().size()), true);
      }
      for (SchemaPath path : readings) {
        addIfFound(found, path.levels(), true);
      }
    }
    if (found.isEmpty()) {
      throw noSuchSchema(readings.get(0));
    }
    return found;
  }

  /** Tells whether a name begins with {@code main} in another case, which may mean the root. */
  private static boolean isUnquotedMain(List<String> written) {
    String first = written.get(0);
    return !first.startsWith("\"") && !first.startsWith(SchemaPath.ROOT_NAME);
  }

  private void addIfFound(List<LanceSchema> found, List<String> levels, boolean ignoreCase) {
    LanceSchema schema = root;
    for (String level : levels) {
      schema = Lookup.get(schema.subSchemas(), level, !ignoreCase);
      if (schema == null) {
        return;
      }
    }
    found.add(schema);
  }

  /** Returns the paths that a qualifier may mean and that the catalog can be asked about. */
  private List<SchemaPath> readings(List<String> written) {
    Set<SchemaPath> readings = new LinkedHashSet<>();
    if (written.size() == 1) {
      SchemaPath jdbcName = SchemaPath.parse(written.get(0));
      if (jdbcName != null) {
        readings.add(jdbcName);
      }
    } else if (!written.isEmpty() && written.get(0).equals(SchemaPath.ROOT_NAME)) {
      readings.add(new SchemaPath(written.subList(1, written.size())));
    }
    readings.add(new SchemaPath(written));
    List<SchemaPath> usable = new ArrayList<>();
    QueryException refusal = null;
    for (SchemaPath reading : readings) {
      try {
        catalog().checkUsable(reading);
        usable.add(reading);
      } catch (QueryException e) {
        refusal = e;
      }
    }
    if (refusal != null && usable.isEmpty()) {
      throw refusal;
    }
    return usable;
  }

  private QueryException noSuchSchema(SchemaPath path) {
    QueryException error = SqlState.NO_SUCH_SCHEMA.error("Schema " + path + " does not exist");
    if (path.levels().equals(List.of("public"))) {
      return error
          .withRemedy("leave the name out, or run CREATE SCHEMA public")
          .about(path.jdbcName());
    }
    LanceSchema schema = root;
    for (String level : path.levels()) {
      LanceSchema child = Lookup.get(schema.subSchemas(), level, false);
      if (child == null) {
        error = Names.suggest(error, level, schema.subSchemas().names());
        break;
      }
      schema = child;
    }
    return error.about(path.jdbcName());
  }
}
