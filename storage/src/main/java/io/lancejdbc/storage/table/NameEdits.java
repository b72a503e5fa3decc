package io.lancejdbc.storage.table;

import com.google.common.collect.Iterables;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.table.VersionNames.Entry;
import io.lancejdbc.storage.table.VersionNames.Kind;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Checks and makes changes to the tags and branches of a table. */
public record NameEdits(VersionNames names, NameStore store, TableLocation table) {
  private static final int MAX_NAME_LENGTH = 200;
  private static final Pattern PART = Pattern.compile("\\w[\\w.-]*(?<!\\.|\\.lock)");

  /** Names a version, or begins a branch at it. */
  public void create(Kind kind, String name, VersionId target, boolean replace) {
    Entry existing = names.find(name);
    if (existing == null) {
      checkName(kind, name);
    } else if (!replace || existing.kind() != kind) {
      throw SqlState.OBJECT_EXISTS.error("Table " + table + " already has " + existing).about(name);
    }
    String stored = existing == null ? name : existing.name();
    if (kind == Kind.TAG) {
      store.tag(stored, target, existing != null);
      return;
    }
    if (existing != null) {
      if (stored.equals(target.branch())) {
        throw SqlState.DEPENDENT_OBJECTS.error(
            "A branch cannot be replaced by one of its own versions");
      }
      checkUnneeded(existing);
    }
    store.branch(stored, target, existing != null);
  }

  public void drop(Entry entry) {
    if (entry.kind() == Kind.BRANCH) {
      checkUnneeded(entry);
    }
    store.drop(entry);
  }

  private void checkUnneeded(Entry branch) {
    for (Entry other : Iterables.concat(names.list(Kind.BRANCH), names.list(Kind.TAG))) {
      if (branch.name().equals(other.target().branch())) {
        throw SqlState.DEPENDENT_OBJECTS.error(
            "In table " + table + ", " + other + " needs " + branch + "; drop it first");
      }
    }
  }

  private void checkName(Kind kind, String name) {
    String[] parts = kind == Kind.BRANCH ? name.split("/", -1) : new String[] {name};
    if (name.length() > MAX_NAME_LENGTH
        || name.contains("..")
        || name.equalsIgnoreCase(VersionId.MAIN)
        || !Stream.of(parts).allMatch(part -> PART.matcher(part).matches())) {
      throw SqlState.UNUSABLE_NAME.error(
          "A "
              + kind
              + " cannot be called "
              + SqlText.string(name)
              + "; use up to "
              + MAX_NAME_LENGTH
              + " ASCII letters, digits, underscores, and inner dots and hyphens, other than main");
    }
    for (Entry other : kind == Kind.BRANCH ? names.list(Kind.BRANCH) : List.<Entry>of()) {
      if (isInside(name, other.name()) || isInside(other.name(), name)) {
        throw SqlState.UNUSABLE_NAME.error(
            "Branch " + SqlText.string(name) + " would share its folder with " + other);
      }
    }
  }

  private static boolean isInside(String name, String folder) {
    return name.regionMatches(true, 0, folder + "/", 0, folder.length() + 1);
  }
}
