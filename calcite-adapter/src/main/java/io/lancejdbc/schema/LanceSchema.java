package io.lancejdbc.schema;

import io.lancejdbc.storage.SchemaPath;
import io.lancejdbc.storage.TableLocation;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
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
  private final NameLookup<LanceSchema> children;
  private final Map<String, LanceSchema> levels = new ConcurrentHashMap<>();

  LanceSchema(Lake lake, SchemaPath path, boolean forOneStatement) {
    this.lake = lake;
    this.path = path;
    this.forOneStatement = forOneStatement;
    this.tables = new NameLookup<>("table", new Tables(), forOneStatement);
    this.children = new NameLookup<>("schema", new Children(), forOneStatement);
  }

  SchemaPath path() {
    return path;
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
    return tables.map((table, name) -> table);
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
      return lake.catalog().tables(path);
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
