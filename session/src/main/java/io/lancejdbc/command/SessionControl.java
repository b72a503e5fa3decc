package io.lancejdbc.command;

import io.lancejdbc.storage.SchemaPath;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The state of a connection that SQL can show and change. */
public interface SessionControl {
  void useSchema(SchemaPath schema);

  /** Changes a property; without a value, back to what it was when the connection opened. */
  void setProperty(String name, @Nullable String value);

  /** Changes a property until the transaction ends, and returns false if none is open. */
  boolean setLocalProperty(String name, @Nullable String value);

  /** Returns a property, or fails if there is none of that name. */
  Setting setting(String name);

  List<Setting> settings();

  TransactionControl transactions();

  /** A property as SQL may show it, with any secret masked. */
  record Setting(String name, @Nullable String value, String description) {}
}
