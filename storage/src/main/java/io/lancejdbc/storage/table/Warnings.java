package io.lancejdbc.storage.table;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.storage.sdk.write.LostIndexes;
import java.util.function.Consumer;

/** The service of an execution that takes the warnings of a write, such as a lost index. */
public record Warnings(Consumer<String> sink) {
  public static Consumer<String> of(ExecutionContext context) {
    try {
      return context.service(Warnings.class).sink();
    } catch (NullPointerException e) {
      return context.service(LostIndexes.class).warnings();
    }
  }
}
