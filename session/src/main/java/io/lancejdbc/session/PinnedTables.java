package io.lancejdbc.session;

import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.schema.StatementSchemas;
import io.lancejdbc.storage.SchemaPath;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.TableSnapshot;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** The version of each table that a transaction saw first. */
final class PinnedTables implements AutoCloseable {
  private final Session session;
  private final Map<Spelling, TableSnapshot> bySpelling = new ConcurrentHashMap<>();
  private final Map<String, Pin> byUri = new ConcurrentHashMap<>();
  private final List<Pin> forgotten = new CopyOnWriteArrayList<>();

  private record Spelling(SchemaPath currentSchema, TableReference table) {}

  private record Pin(TableSnapshot snapshot, StatementSchemas owner) {}

  PinnedTables(Session session) {
    this.session = session;
  }

  /** Returns the pinned version of a table, pinning the latest if there is none. */
  TableSnapshot resolve(TableReference table, SessionSettings settings, Cancellation statement) {
    Spelling spelling = new Spelling(settings.schema(), table);
    TableSnapshot pinned = bySpelling.get(spelling);
    if (pinned == null) {
      Pin latest = open(table, settings, statement);
      Pin earlier = byUri.putIfAbsent(latest.snapshot().location().uri(), latest);
      if (earlier != null) {
        latest.owner().close();
      }
      pinned = (earlier == null ? latest : earlier).snapshot();
      bySpelling.put(spelling, pinned);
    }
    return pinned;
  }

  /**
   * A snapshot obeys its opener's signal for life, so a pin gets one that outlasts the statement.
   */
  private Pin open(TableReference table, SessionSettings settings, Cancellation statement) {
    Cancellation opening = new Cancellation();
    StatementSchemas owner = session.newSchemas(settings, opening);
    Runnable unlink = statement.onCancel(() -> opening.cancel("The statement was cancelled"));
    try {
      TableSnapshot snapshot = owner.table(table);
      unlink.run();
      statement.check();
      return new Pin(snapshot, owner);
    } catch (Throwable failure) {
      unlink.run();
      owner.close();
      statement.check();
      throw failure;
    }
  }

  List<TableSnapshot> all() {
    return byUri.values().stream().map(Pin::snapshot).toList();
  }

  boolean isEmpty() {
    return byUri.isEmpty();
  }

  /** Looks every name up again, and opens a table anew. Open results keep what they read. */
  void forget(TableLocation table) {
    bySpelling.clear();
    Pin pin = byUri.remove(table.uri());
    if (pin != null) {
      forgotten.add(pin);
    }
  }

  @Override
  public void close() {
    byUri.values().forEach(pin -> pin.owner().close());
    forgotten.forEach(pin -> pin.owner().close());
  }
}
