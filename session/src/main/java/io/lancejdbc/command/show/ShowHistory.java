package io.lancejdbc.command.show;

import io.lancejdbc.command.Command.Rows;
import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.storage.table.History;
import io.lancejdbc.storage.table.VersionId;
import io.lancejdbc.storage.table.VersionNames;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@code SHOW} tells about a table's versions, tags and branches. */
final class ShowHistory {
  private ShowHistory() {}

  /** {@code SHOW VERSIONS}: a row for each version of the main line, oldest first. */
  static Rows versions(History history) {
    return new Rows(history.commits().stream().map(ShowHistory::row).toList());
  }

  /** {@code SHOW TAGS} and {@code SHOW BRANCHES}. */
  static Rows names(History history, VersionNames.Kind kind) {
    return history.readNames(
        names ->
            new Rows(names.list(kind).stream().map(entry -> row(entry, kind, names)).toList()));
  }

  private static List<@Nullable Object> row(History.Commit commit) {
    return BoxedValues.listOf(
        commit.version(),
        commit.time(),
        commit.rows(),
        commit.fragments(),
        commit.bytes() == 0 && commit.fragments() > 0 ? null : commit.bytes(),
        commit.tags());
  }

  private static List<@Nullable Object> row(
      VersionNames.Entry entry, VersionNames.Kind kind, VersionNames names) {
    long version = names.version(entry).number();
    VersionId target = entry.target();
    Instant created =
        entry.created() == null ? null : entry.created().truncatedTo(ChronoUnit.MICROS);
    return kind == VersionNames.Kind.TAG
        ? BoxedValues.listOf(entry.name(), version, target.branchName(), created)
        : BoxedValues.listOf(entry.name(), version, target.branchName(), target.number(), created);
  }
}
