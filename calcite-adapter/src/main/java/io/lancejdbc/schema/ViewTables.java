package io.lancejdbc.schema;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.files.FileTable;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.plan.TableResolver;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.Relation;
import io.lancejdbc.storage.objects.StoredView;
import io.lancejdbc.storage.table.Table;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.slf4j.LoggerFactory;

/** The tables that one scan of a view reads under stock Calcite, each at one version. */
final class ViewTables implements TableResolver, AutoCloseable {
  private final NameResolver names;
  private final Map<TableReference, Relation> opened = new HashMap<>();

  ViewTables(NameResolver names) {
    this.names = names;
  }

  @Override
  public synchronized Relation relation(TableReference name) {
    return opened.computeIfAbsent(name, this::open);
  }

  private Relation open(TableReference name) {
    if (name instanceof TableReference.DataFile files) {
      names.checkFileAccess();
      return new FileTable(files.path(), files.options(), files.types(), cancellation());
    }
    if (name instanceof TableReference.Versioned asOf) {
      try (ExecutionContext context = ScanEnumerator.newContext(Map.of())) {
        Object point = Evaluators.value(asOf.point(), context);
        if (point == null) {
          throw SqlState.NULL_NOT_ALLOWED.error("AS OF is NULL");
        }
        return names.opener().openAsOf(names.locate(asOf.table()), point, cancellation());
      }
    }
    if (name instanceof TableReference.Named named && !names.isTable(named)) {
      FoundObject found = names.findObject(named);
      if (found != null && found.object() instanceof StoredView view) {
        return StoredViews.of(names.catalog(), Objects.requireNonNull(found.schema()), view);
      }
    }
    return names.opener().open(names.locate(name), cancellation());
  }

  @Override
  public PushdownMode pushdown() {
    return PushdownMode.AUTO;
  }

  @Override
  public Cancellation cancellation() {
    return names.cancellation();
  }

  @Override
  public boolean exactSearch() {
    return false;
  }

  @Override
  public void warn(String message) {
    LoggerFactory.getLogger(ViewTables.class).warn("{}", message);
  }

  @Override
  public synchronized void close() {
    for (Relation relation : opened.values()) {
      if (relation instanceof Table table) {
        table.close();
      }
    }
  }
}
