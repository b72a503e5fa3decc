package io.lancejdbc.session;

import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.SessionControl;
import io.lancejdbc.command.TransactionControl;
import io.lancejdbc.session.config.ConnectionConfig;
import io.lancejdbc.session.config.ConnectionProperty;
import io.lancejdbc.session.config.SessionSettings;
import io.lancejdbc.session.config.SharedSnapshot;
import io.lancejdbc.session.transaction.Transaction;
import io.lancejdbc.storage.SchemaPath;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shows and changes a session's settings and transaction on behalf of one statement. */
record SessionState(StatementCall call, CommandContext context) implements SessionControl {
  @Override
  public void useSchema(SchemaPath schema) {
    call.session().change(current -> current.withSchema(schema));
  }

  @Override
  public void setProperty(String name, @Nullable String value) {
    change(name, value);
    call.session().transactions().keepAtEnd(ConnectionConfig.property(name));
  }

  @Override
  public boolean setLocalProperty(String name, @Nullable String value) {
    ConnectionProperty property = ConnectionConfig.property(name);
    // The value is checked even where it would have no effect.
    call.config().with(name, value);
    Session session = call.session();
    SessionSettings before = call.settings();
    Runnable undo =
        () -> {
          session.change(current -> current.withValueOf(property, before));
          session.cache().forgetPlans();
        };
    boolean open = session.transactions().undoAtEnd(property, undo);
    if (open) {
      change(name, value);
    }
    return open;
  }

  private void change(String name, @Nullable String value) {
    if (ConnectionConfig.property(name) == ConnectionProperty.SCHEMA) {
      useSchema(context.names().schema(List.of(call.config().with(name, value).schema())));
    } else {
      call.session()
          .change(
              current -> new SessionSettings(current.config().with(name, value), current.schema()));
      call.session().cache().forgetPlans();
    }
  }

  @Override
  public Setting setting(String name) {
    return setting(ConnectionConfig.property(name));
  }

  private Setting setting(ConnectionProperty property) {
    String value = call.config().get(property);
    Transaction transaction = call.transaction();
    if (property == ConnectionProperty.SNAPSHOT && value == null && transaction != null) {
      value =
          SharedSnapshot.export(
              transaction.pins().tables().stream()
                  .filter(table -> !call.session().localObjects().isTemporary(table.location()))
                  .toList());
    }
    return new Setting(property.key(), value, property.description());
  }

  @Override
  public List<Setting> settings() {
    return Stream.of(ConnectionProperty.values()).map(this::setting).toList();
  }

  @Override
  public TransactionControl transactions() {
    return new TransactionState(call.session().transactions(), call, context);
  }
}
