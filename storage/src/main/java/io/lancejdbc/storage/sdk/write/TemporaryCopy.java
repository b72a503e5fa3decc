package io.lancejdbc.storage.sdk.write;

import io.lancejdbc.engine.error.FileFailures;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.TableSnapshot;
import io.lancejdbc.storage.change.InMemoryTable;
import io.lancejdbc.storage.change.UncommittedTable;
import io.lancejdbc.storage.config.LocalPaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Copies a temporary table with its versions and indexes, and commits changes to the copy alone.
 */
public final class TemporaryCopy {
  private TemporaryCopy() {}

  /** Writes the copy. The opener gives its latest version, and stays the owner of that. */
  public static void write(
      UncommittedTable table,
      TableLocation copy,
      Supplier<TableSnapshot> opener,
      ExecutionContext context) {
    if (table.base() instanceof InMemoryTable held) {
      held.copy(table, copy, context);
      return;
    }
    Path from = LocalPaths.parse(table.location().uri());
    Path to = LocalPaths.parse(copy.uri());
    try (Stream<Path> files = Files.walk(from)) {
      for (Path file : files.toList()) {
        context.cancellation().check();
        Files.copy(file, to.resolve(from.relativize(file)));
      }
    } catch (IOException e) {
      throw (FileFailures.isFull(e) ? SqlState.DISK_FULL : SqlState.IO_ERROR)
          .error("Cannot copy table " + table.location() + "; check temp_directory", e);
    }
    table.commitTo(opener.get(), context, false);
  }
}
