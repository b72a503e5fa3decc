package io.lancejdbc.command.transaction;

import com.google.common.collect.Iterables;
import io.lancejdbc.command.TransactionControl;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.parser.TransactionSyntax;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A mode of transactions, under the name by which PostgreSQL sets and shows it. */
record ModeSetting(boolean isolation, boolean forSession) {
  /** Returns null for another name. */
  static @Nullable ModeSetting named(String name) {
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "transaction_isolation" -> new ModeSetting(true, false);
      case "transaction_read_only" -> new ModeSetting(false, false);
      case "default_transaction_isolation" -> new ModeSetting(true, true);
      case "default_transaction_read_only" -> new ModeSetting(false, true);
      default -> null;
    };
  }

  String show(TransactionControl control) {
    TransactionSyntax.Modes modes = forSession ? control.defaults() : control.modes();
    if (isolation) {
      return Objects.requireNonNull(modes.serializable()) ? "serializable" : "repeatable read";
    }
    return Objects.requireNonNull(modes.readOnly()) ? "on" : "off";
  }

  /** Returns the statement that gives it a value, or for null the first one. */
  TransactionSyntax assign(@Nullable String value) {
    boolean on = value != null && isOn(value);
    return new TransactionSyntax.SetModes(
        isolation ? new TransactionSyntax.Modes(on, null) : new TransactionSyntax.Modes(null, on),
        forSession);
  }

  private boolean isOn(String value) {
    List<String> on = isolation ? List.of("serializable") : List.of("on", "true");
    List<String> off =
        isolation
            ? List.of("repeatable read", "read committed", "read uncommitted")
            : List.of("off", "false");
    String word = value.toLowerCase(Locale.ROOT);
    if (!on.contains(word) && !off.contains(word)) {
      throw SqlState.INVALID_ARGUMENT.error(
          "The value must be one of " + String.join(", ", Iterables.concat(on, off)));
    }
    return on.contains(word);
  }
}
