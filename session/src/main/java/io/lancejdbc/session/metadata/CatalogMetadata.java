package io.lancejdbc.session.metadata;

import com.google.common.collect.Iterables;
import io.lancejdbc.command.constraint.CatalogTables;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.parser.StatementParser;
import io.lancejdbc.schema.LocalObject;
import io.lancejdbc.schema.LocalObjects;
import io.lancejdbc.schema.StoredViews;
import io.lancejdbc.storage.Relation;
import io.lancejdbc.storage.SchemaPath;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.catalog.Catalog;
import io.lancejdbc.storage.catalog.TableOpener;
import io.lancejdbc.storage.objects.ObjectSet;
import io.lancejdbc.storage.objects.ObjectTable;
import io.lancejdbc.storage.objects.StoredSequence;
import io.lancejdbc.storage.objects.StoredView;
import io.lancejdbc.storage.table.ForeignKeys;
import io.lancejdbc.storage.table.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * What JDBC metadata needs from the catalog. Schemas go by their JDBC names, and lists are sorted.
 */
public final class CatalogMetadata {
  private static final String TABLE = "TABLE";
  private static final String TEMPORARY = "LOCAL TEMPORARY";
  private static final String VIEW = "VIEW";

  /** In the order of their names. */
  public static final List<String> TABLE_TYPES = List.of(TEMPORARY, TABLE, VIEW);

  private static final List<String> CLAUSE_WORDS =
      List.of("ANALYZE", "EXPLAIN", "ILIKE", "LIMIT", "OFFSET", "QUALIFY", "RESET", "SHOW", "USE");

  private final Catalog catalog;
  private final TableOpener opener;
  private final LocalObjects locals;

  /** The stored views that the last listing of each schema gave. */
  private final Map<String, Set<String>> listedViews = new ConcurrentHashMap<>();

  /** A table's name, with the JDBC name of its schema. */
  public record TableName(String schema, String name) {}

  public CatalogMetadata(Catalog catalog, TableOpener opener, LocalObjects locals) {
    this.locals = locals;
    this.catalog = catalog;
    this.opener = opener;
  }

  /** Returns the dialect's keywords, reserved or not, that SQL-92 lacks. */
  public static List<String> keywords() {
    return Stream.concat(StatementParser.reservedWords().stream(), CLAUSE_WORDS.stream())
        .filter(word -> !StatementParser.isReservedInSql92(word))
        .distinct()
        .sorted()
        .toList();
  }

  public List<String> schemas() {
    Stream<String> temporary = locals.in(null).stream().map(object -> object.location().schema());
    return Stream.concat(catalog.allSchemas().stream().map(SchemaPath::jdbcName), temporary)
        .distinct()
        .sorted()
        .toList();
  }

  /** Lists a schema without opening any table. A schema that does not exist has none. */
  public List<TableName> tables(String schema) {
    return Stream.concat(
            ifUsable(schema, this::tablesAndViews).stream(),
            localsOf(schema).map(LocalObject::name))
        .distinct()
        .sorted()
        .map(name -> new TableName(schema, name))
        .toList();
  }

  private List<String> tablesAndViews(SchemaPath schema) {
    Catalog listing = catalog.cancelledBy(catalog.cancellation());
    List<String> tables = listing.tables(schema);
    Set<String> views = new HashSet<>();
    objects(listing, schema).all(StoredView.class).forEach(view -> views.add(view.name()));
    tables.forEach(views::remove);
    listedViews.put(schema.jdbcName(), views);
    return Stream.concat(tables.stream(), views.stream()).toList();
  }

  private ObjectSet objects(Catalog source, SchemaPath schema) {
    try {
      return new ObjectTable(source, opener, schema).read();
    } catch (QueryException e) {
      if (!concernsOneTable(e.state())) {
        throw e;
      }
      LoggerFactory.getLogger(CatalogMetadata.class)
          .warn("Metadata omits the views and sequences of a schema: {}", e.getMessage());
      return ObjectSet.EMPTY;
    }
  }

  /** Returns a schema's stored sequences, other than the counters of identity columns. */
  List<StoredSequence> sequences(String schema) {
    return ifUsable(schema, path -> objects(catalog, path).all(StoredSequence.class)).stream()
        .filter(sequence -> sequence.identity() == null)
        .toList();
  }

  /** Returns which of {@link #TABLE_TYPES} a listed table is. */
  public String type(TableName table) {
    LocalObject local = local(table);
    if (local == null) {
      return listedViews.getOrDefault(table.schema(), Set.of()).contains(table.name())
          ? VIEW
          : TABLE;
    }
    if (!local.isTemporary()) {
      return TABLE;
    }
    return local.isView() ? VIEW : TEMPORARY;
  }

  /** Opens a listed table for its comment. */
  public @Nullable String comment(TableName table) {
    return readOrSkip(table, open -> Stream.ofNullable(open.comment()).toList()).stream()
        .findFirst()
        .orElse(null);
  }

  private Stream<LocalObject> localsOf(String schema) {
    return locals.all().stream().filter(object -> object.location().schema().equals(schema));
  }

  private @Nullable LocalObject local(TableName table) {
    return localsOf(table.schema())
        .filter(object -> object.name().equals(table.name()))
        .findFirst()
        .orElse(null);
  }

  /**
   * Opens one table, without a listing, and returns what a reader takes from it; none if it is
   * missing.
   */
  public <T> List<T> read(TableName table, Function<Relation, List<T>> reader) {
    return ifUsable(
        table.schema(),
        path -> {
          LocalObject local = local(table);
          if (local != null && local.view() != null) {
            return reader.apply(local.view());
          }
          TableLocation location =
              local != null ? local.location() : catalog.locate(path, table.name());
          if (location == null) {
            return objects(catalog, path).exactly(table.name()) instanceof StoredView view
                ? reader.apply(StoredViews.of(catalog, path, view))
                : List.of();
          }
          try (Table snapshot = opener.open(location, new Cancellation())) {
            return reader.apply(snapshot);
          }
        });
  }

  /** Returns the foreign keys of a table. It opens their parents. */
  public List<Reference> referencesFrom(Relation child) {
    return references(child, ForeignKeys::of);
  }

  /** Returns the foreign keys that refer to a table. It opens the tables that have them. */
  public List<Reference> referencesTo(Relation parent) {
    return references(parent, ForeignKeys::to);
  }

  private List<Reference> references(
      Relation relation, BiFunction<ForeignKeys, Table, List<ForeignKeys.Link>> side) {
    if (!(relation instanceof Table table)) {
      return List.of();
    }
    List<Table> opened = new ArrayList<>();
    Function<TableLocation, Table> open =
        location -> {
          opened.add(opener.open(location, new Cancellation()));
          return Iterables.getLast(opened);
        };
    try {
      return Reference.of(
          side.apply(new ForeignKeys(new CatalogTables(catalog, locals, open)), table));
    } finally {
      opened.forEach(Table::close);
    }
  }

  /** As {@link #read}, for one table among many: a table that cannot be read is skipped. */
  public <T> List<T> readOrSkip(TableName table, Function<Relation, List<T>> reader) {
    try {
      return read(table, reader);
    } catch (QueryException e) {
      if (!concernsOneTable(e.state())) {
        throw e;
      }
      LoggerFactory.getLogger(CatalogMetadata.class)
          .warn("Metadata omits a table: {}", e.getMessage());
      return List.of();
    }
  }

  private static boolean concernsOneTable(SqlState state) {
    return switch (state) {
      case DAMAGED_DATA, NO_SUCH_TABLE, NOT_PERMITTED, NOT_SUPPORTED, IO_ERROR, INTERNAL_ERROR ->
          true;
      default -> false;
    };
  }

  /** Metadata is a search, so a name that cannot exist finds nothing and is no error. */
  private static <T> List<T> ifUsable(String schema, Function<SchemaPath, List<T>> search) {
    SchemaPath path = SchemaPath.parse(schema);
    if (path == null || !path.jdbcName().equals(schema)) {
      return List.of();
    }
    try {
      return search.apply(path);
    } catch (QueryException e) {
      if (e.state() == SqlState.UNUSABLE_NAME) {
        return List.of();
      }
      throw e;
    }
  }
}
