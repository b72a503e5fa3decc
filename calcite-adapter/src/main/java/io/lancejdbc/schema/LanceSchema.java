package io.lancejdbc.schema;

import com.google.common.base.Suppliers;
import io.lancejdbc.storage.SchemaPath;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.catalog.Catalog;
import io.lancejdbc.storage.objects.ObjectSet;
import io.lancejdbc.storage.objects.ObjectTable;
import io.lancejdbc.storage.objects.StoredView;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.calcite.schema.Schema;
import org.apache.calcite.schema.SchemaVersion;
import org.apache.calcite.schema.Table;
import org.apache.calcite.schema.impl.AbstractSchema;
import org.apache.calcite.schema.lookup.Lookup;
import org.jspecify.annotations.Nullable;

/** One level of a namespace. Nothing is listed, found or opened until it is asked for. */
final class LanceSchema extends AbstractSchema {
  private final Lake lake;
  private final SchemaPath path;
  private final boolean forOneStatement;
  private final NameLookup<LanceTable> tables;
  private final NameLookup<Table> relations;
  private final NameLookup<LanceSchema> children;
  private final Supplier<Catalog> catalog;
  private final Supplier<ObjectSet> objects;
  private final Map<String, LanceSchema> levels = new ConcurrentHashMap<>();

  LanceSchema(Lake lake, SchemaPath path, boolean forOneStatement) {
    this.lake = lake;
    this.path = path;
    this.forOneStatement = forOneStatement;
    this.tables = new NameLookup<>("table", new Tables(), forOneStatement);
    this.relations = new NameLookup<>("table", new Relations(), forOneStatement);
    this.catalog =
        Suppliers.memoize(
            () ->
                forOneStatement ? lake.catalog().cancelledBy(lake.cancellation()) : lake.catalog());
    Supplier<ObjectSet> read = () -> new ObjectTable(catalog.get(), lake.opener(), path).read();
    this.objects = forOneStatement ? Suppliers.memoize(read::get) : read;
    this.children = new NameLookup<>("schema", new Children(), forOneStatement);
  }

  SchemaPath path() {
    return path;
  }

  ObjectSet objects() {
    return objects.get();
  }

  NameLookup<LanceTable> tableLookup() {
    return tables;
  }

  /** Returns the schema at a path below this one, without asking whether it exists. */
  LanceSchema descendant(List<String> below) {
    LanceSchema schema = this;
    for (String level : below) {
      schema = schema.level(level);
    }
    return schema;
  }

  @Override
  public Lookup<Table> tables() {
    return relations;
  }

  @Override
  public NameLookup<LanceSchema> subSchemas() {
    return children;
  }

  @Override
  public Schema snapshot(SchemaVersion version) {
    return new LanceSchema(lake, path, true);
  }

  private LanceSchema level(String name) {
    return levels.computeIfAbsent(
        name, level -> new LanceSchema(lake, path.child(level), forOneStatement));
  }

  private final class Tables implements NameLookup.Source<LanceTable> {
    @Override
    public List<String> list() {
      return catalog.get().tables(path);
    }

    @Override
    public LanceTable listed(String name) {
      return new LanceTable(lake, path, name, null);
    }

    @Override
    public @Nullable LanceTable find(String name) {
      TableLocation location = lake.catalog().locate(path, name);
      return location == null ? null : new LanceTable(lake, path, name, location);
    }
  }

  /** The tables, and then the views. */
  private final class Relations implements NameLookup.Source<Table> {
    private volatile Set<String> listedViews = Set.of();

    @Override
    public List<String> list() {
      Set<String> names = tables.names();
      Set<String> views = new HashSet<>();
      objects().all(StoredView.class).forEach(view -> views.add(view.name()));
      views.removeAll(names);
      listedViews = views;
      return Stream.concat(names.stream(), views.stream()).sorted().toList();
    }

    @Override
    public Table listed(String name) {
      Table view = listedViews.contains(name) ? view(name) : null;
      return view != null ? view : new LanceTable(lake, path, name, null);
    }

    @Override
    public @Nullable Table find(String name) {
      Table table = tables.get(name);
      // The listing tells whether there can be a view, and a miss is followed by one anyway.
      return table != null || !relations.names().contains(name) ? table : view(name);
    }

    private @Nullable Table view(String name) {
      return objects().exactly(name) instanceof StoredView view
          ? new ViewTable(lake, path, view)
          : null;
    }
  }

  private final class Children implements NameLookup.Source<LanceSchema> {
    @Override
    public List<String> list() {
      return lake.catalog().childSchemas(path).stream()
          .map(child -> child.levels().get(path.levels().size()))
          .toList();
    }

    @Override
    public LanceSchema listed(String name) {
      return level(name);
    }

    @Override
    public @Nullable LanceSchema find(String name) {
      return children.names().contains(name) ? level(name) : null;
    }
  }
}
