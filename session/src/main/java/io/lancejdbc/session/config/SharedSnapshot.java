package io.lancejdbc.session.config;

import com.google.common.base.Splitter;
import com.google.common.hash.Hashing;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.table.Table;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The versions that a transaction has pinned, in a form that other connections can adopt. */
public final class SharedSnapshot {
  static final SharedSnapshot NONE = new SharedSnapshot(Map.of());

  private static final int DIGEST_LENGTH = 16;
  private static final Pattern ENTRY =
      Pattern.compile("([0-9a-f]{16})-([0-9]{1,18})-([0-9a-f]{16})");

  private final Map<String, Version> byTable;

  /**
   * The commit id distinguishes equal version numbers of a table that was dropped and recreated.
   */
  private record Version(long number, String commit) {}

  private SharedSnapshot(Map<String, Version> byTable) {
    this.byTable = byTable;
  }

  /** Returns the text that {@link #parse} reads, or null if there is no table. */
  public static @Nullable String export(List<Table> tables) {
    return tables.isEmpty()
        ? null
        : tables.stream()
            .map(table -> keyOf(table) + "-" + table.version() + "-" + digest(table.commitId()))
            .sorted()
            .collect(Collectors.joining("."));
  }

  static SharedSnapshot parse(String property, String text) {
    Map<String, Version> byTable = new HashMap<>();
    for (String entry : Splitter.on('.').split(text)) {
      Matcher parts = ENTRY.matcher(entry);
      if (!parts.matches()) {
        throw SqlState.INVALID_ARGUMENT.error(
            "Property " + property + " must be a text that SHOW snapshot gave in a transaction");
      }
      byTable.put(parts.group(1), new Version(Long.parseLong(parts.group(2)), parts.group(3)));
    }
    return new SharedSnapshot(byTable);
  }

  public boolean isEmpty() {
    return byTable.isEmpty();
  }

  /** Returns this snapshot's version of a table, or the given one if it names none. */
  public Table versionOf(Table latest, LongFunction<Table> open) {
    Version wanted = isEmpty() ? null : byTable.get(keyOf(latest));
    if (wanted == null) {
      return latest;
    }
    Table found = latest.version() == wanted.number() ? latest : open.apply(wanted.number());
    if (!digest(found.commitId()).equals(wanted.commit())) {
      throw SqlState.CONFLICT
          .error("Table " + latest.location() + " was replaced after the snapshot was taken")
          .about(latest.location().toString())
          .withRemedy("take a new one, with the same data_access");
    }
    return found;
  }

  /** Goes by name where there is one, since machines may reach one catalog by different paths. */
  private static String keyOf(Table table) {
    TableLocation location = table.location();
    return digest(location.schema().isEmpty() ? location.uri() : location.toString());
  }

  private static String digest(String text) {
    return Hashing.sha256()
        .hashString(text, StandardCharsets.UTF_8)
        .toString()
        .substring(0, DIGEST_LENGTH);
  }
}
