package io.lancejdbc.session;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.parser.Returning;
import io.lancejdbc.parser.SqlStatement;
import io.lancejdbc.parser.StatementParser;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.plan.QueryPlan;
import io.lancejdbc.plan.QueryPlanner;
import io.lancejdbc.plan.TableResolver;
import io.lancejdbc.plan.validate.View;
import io.lancejdbc.schema.StoredViews;
import io.lancejdbc.storage.SchemaPath;
import io.lancejdbc.storage.catalog.Catalog;
import io.lancejdbc.storage.objects.StoredView;
import io.lancejdbc.storage.table.Table;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The statements that one connection parsed and planned lately. */
final class StatementCache {
  private static final int MAX_ENTRIES = 256;

  /** A statement of more characters than this counts as several entries. */
  private static final int ENTRY_LENGTH = 2048;

  /** Reading a view in place of its name nests as much as this many levels of its text. */
  private static final int VIEW_LEVELS = 4;

  private final Cache<String, ParsedSql> parsed = newCache(sql -> sql);
  private final Cache<PlanKey, CachedPlan> plans = newCache(PlanKey::sql);

  private final Cache<ViewKey, ParsedView> views = newCache(key -> key.view().query());

  /** The statements that have met deep views, and the names that have meant no table. */
  private final Cache<String, Boolean> withDeepViews = newCache(sql -> sql);

  private final Cache<Spelling, Boolean> objectNames = newCache(spelling -> "");

  private record ViewKey(SchemaPath schema, StoredView view) {}

  /** A view, and the levels that it adds to a statement. */
  record ParsedView(View view, int levels) {}

  private record Spelling(SchemaPath schema, TableReference name) {}

  /** Everything but the tables that a plan depends on. */
  record PlanKey(
      String sql,
      @Nullable Returning returning,
      SchemaPath schema,
      List<@Nullable DataType> boundTypes,
      long maxRows) {}

  private record CachedPlan(QueryPlan plan, List<Integer> tableSizes) {}

  private static <K, V> Cache<K, V> newCache(Function<K, String> sqlOf) {
    return CacheBuilder.newBuilder()
        .concurrencyLevel(1)
        .maximumWeight(MAX_ENTRIES)
        .<K, V>weigher((key, value) -> 1 + sqlOf.apply(key).length() / ENTRY_LENGTH)
        .build();
  }

  ParsedSql parse(String sql, Cancellation cancellation) {
    ParsedSql statement = parsed.getIfPresent(sql);
    if (statement == null) {
      statement = ParsedSql.of(sql, cancellation);
      parsed.put(sql, statement);
    }
    return statement;
  }

  QueryPlan plan(PlanKey key, SqlStatement.Query query, TableResolver tables) {
    CachedPlan cached = plans.getIfPresent(key);
    if (cached != null
        && cached.plan().isValid(tables)
        && cached.tableSizes().equals(tableSizes(cached.plan(), tables))) {
      return cached.plan();
    }
    QueryPlan plan = QueryPlanner.plan(query, tables, key.boundTypes(), key.maxRows());
    plans.put(key, new CachedPlan(plan, tableSizes(plan, tables)));
    return plan;
  }

  /** Returns the same view for as long as its definition is, so that plans over it stay valid. */
  ParsedView view(SchemaPath schema, StoredView stored, Catalog catalog) {
    return views
        .asMap()
        .computeIfAbsent(
            new ViewKey(schema, stored),
            key ->
                new ParsedView(
                    StoredViews.of(catalog, schema, stored),
                    VIEW_LEVELS
                        + StatementParser.parse(stored.query(), catalog.cancellation()).levels()));
  }

  void noteDeepViewsIn(String sql) {
    withDeepViews.put(sql, true);
  }

  boolean hadDeepViews(String sql) {
    return withDeepViews.size() > 0 && withDeepViews.getIfPresent(sql) != null;
  }

  void noteObject(SchemaPath current, TableReference name) {
    objectNames.put(new Spelling(current, name), true);
  }

  boolean wasObject(SchemaPath current, TableReference name) {
    return objectNames.size() > 0 && objectNames.getIfPresent(new Spelling(current, name)) != null;
  }

  void forgetPlans() {
    plans.invalidateAll();
  }

  /** Returns each table's order of magnitude, on which the order and sides of joins were chosen. */
  private static List<Integer> tableSizes(QueryPlan plan, TableResolver tables) {
    if (plan.tables().size() < 2) {
      return List.of();
    }
    return plan.tables().stream()
        .map(use -> tables.relation(use.reference()) instanceof Table table ? table.rowCount() : 0L)
        .map(Long::numberOfLeadingZeros)
        .toList();
  }
}
