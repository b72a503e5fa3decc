package io.lancejdbc.storage.table;

import io.lancejdbc.engine.exec.ExecutionContext;
import java.util.function.Consumer;

/** The service of an execution that takes the warnings of a write, such as a lost index. */
public record Warnings(Consumer<String> sink) {
  public static Consumer<String> of(ExecutionContext context) {
    return context.service(Warnings.class).sink();
  }
}
