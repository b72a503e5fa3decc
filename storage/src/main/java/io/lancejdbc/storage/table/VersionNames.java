package io.lancejdbc.storage.table;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.Names;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.TableSnapshot;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The tags and branches of a table, which share one set of names. */
public final class VersionNames {
  private final NameSource source;
  private final TableLocation table;
  private final List<Entry> entries = new ArrayList<>();

  /** What a name stands for. */
  public enum Kind {
    TAG,
    BRANCH;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * A tag or branch.
   *
   * @param target what the tag marks, or where the branch began
   */
  public record Entry(Kind kind, String name, VersionId target, @Nullable Instant created) {
    @Override
    public String toString() {
      return kind + " " + SqlText.string(name);
    }
  }

  public VersionNames(NameSource source, TableLocation table) {
    this.source = source;
    this.table = table;
    entries.addAll(source.list());
    entries.sort(Comparator.comparing(Entry::name));
  }

  public List<Entry> list(Kind kind) {
    source.checkSupported(kind);
    return entries.stream().filter(entry -> entry.kind() == kind).toList();
  }

  /** Returns the names of some entries, in order, by the version that each points to. */
  public static Map<VersionId, List<String>> byTarget(List<Entry> named) {
    return named.stream()
        .sorted(Comparator.comparing(Entry::name))
        .collect(
            Collectors.groupingBy(
                Entry::target, Collectors.mapping(Entry::name, Collectors.toList())));
  }

  /** Returns the version that a name reads: the tagged one, or the latest of the branch. */
  public VersionId version(Entry entry) {
    if (entry.kind() == Kind.TAG) {
      return entry.target();
    }
    return new VersionId(entry.name(), source.head(entry.name()));
  }

  /** Finds a name by comparison with those listed, so that it never becomes part of a path. */
  public @Nullable Entry find(String name) {
    return only(name, entries);
  }

  /** Finds a name among those of one kind. */
  public @Nullable Entry find(Kind kind, String name) {
    return only(name, list(kind));
  }

  private @Nullable Entry only(String name, List<Entry> candidates) {
    List<Entry> found = Names.matching(name, candidates, Entry::name);
    if (found.size() > 1) {
      throw SqlState.AMBIGUOUS_NAME.error(
          "In table " + table + ", " + SqlText.string(name) + " may mean any of " + found);
    }
    return found.isEmpty() ? null : found.get(0);
  }

  /** Returns the error for a name that was not found. */
  public QueryException missing(String kind, String name) {
    return Names.suggest(
        SqlState.NO_SUCH_OBJECT.error(
            "Table " + table + " has no " + kind + " " + SqlText.string(name)),
        name,
        entries.stream().map(Entry::name).toList());
  }

  /** Returns the id of an open version of this table. A branch lies in a folder of its name. */
  public VersionId idOf(TableSnapshot version) {
    String uri = version.location().uri();
    if (uri.equals(table.uri())) {
      return new VersionId(null, version.version());
    }
    return list(Kind.BRANCH).stream()
        .map(Entry::name)
        .filter(name -> uri.endsWith("/tree/" + name))
        .max(Comparator.comparingInt(String::length))
        .map(name -> new VersionId(name, version.version()))
        .orElseThrow(
            () -> SqlState.NO_SUCH_OBJECT.error("That branch of table " + table + " was dropped"));
  }
}
