package io.lancejdbc.storage.sdk.damage;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.lancejdbc.format.LocalFiles;
import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.RowAddress;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.filter.LanceText;
import io.lancejdbc.storage.filter.StoredPath;
import io.lancejdbc.storage.sdk.runtime.LanceFailures;
import io.lancejdbc.storage.sdk.version.TableVersion;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;
import org.lance.ipc.ScanOptions;

/**
 * Checks the local files that a scan or search is about to read, so that damage in them becomes an
 * error. Each file's metadata is parsed once, and each column of it gets one {@link TrialRead}.
 */
public final class DamageGuard {
  /** A table of up to this size is tried in full, a larger one by some rows of each fragment. */
  private static final long SMALL_TABLE_BYTES = 16 << 20;

  private static final long SMALL_FRAGMENT_BYTES = 1 << 20;
  private static final int ROWS_OF_SMALL_FRAGMENT = 256;
  private static final int ROWS_OF_LARGE_FRAGMENT = 8;
  private static final int MAX_TRIAL_ROWS = 1_024;

  /** Above this many fragments, a check of each one would slow a lookup noticeably. */
  private static final int FEW_FRAGMENTS = 16;

  private static final Set<String> ANY_TRIAL = Set.of("");

  private final TableLocation location;
  private final TableVersion version;
  private final @Nullable StoredFiles files;
  private final @Nullable String filter;
  private final Set<String> columns = new LinkedHashSet<>();

  /** Guards reads of some paths and of the columns that a filter, in Lance's dialect, names. */
  public DamageGuard(
      TableLocation location,
      TableVersion version,
      List<StoredPath> paths,
      @Nullable String filter) {
    this.location = location;
    this.version = version;
    this.filter = filter;
    Path root = LocalFiles.resolve(location.uri(), "");
    files =
        root == null
            ? null
            : version
                .derived()
                .get(
                    StoredFiles.class,
                    StoredFiles.class,
                    () -> StoredFiles.read(version.manifest().proto().getFragmentsList(), root));
    for (StoredPath path : paths) {
      if (path.field() != null && LanceText.isNameable(path.names().get(0))) {
        columns.add(path.names().get(0));
      }
    }
    if (filter != null) {
      version.schema().fields().stream()
          .map(Field::getName)
          .filter(this::isFiltered)
          .forEach(columns::add);
    }
  }

  /** Checks fragments that will be read from end to end. */
  public void beforeScan(List<Integer> fragmentIds) throws IOException {
    if (files != null) {
      checkFragments(files, fragmentIds, true);
    }
  }

  /** Checks the filter's indexes, and the fragments in which they may find rows. */
  public void beforeLookup(List<Integer> fragmentIds) throws IOException {
    if (files == null) {
      return;
    }
    checkFragments(files, fragmentIds, false);
    List<VerifiedFiles.Entry> untried =
        indexFiles(files, this::isFiltered).stream()
            .filter(file -> file.tried().isEmpty())
            .toList();
    if (filter != null && !untried.isEmpty() && TrialRead.isPossible()) {
      TrialRead trial = new TrialRead(version.dataset(), columns);
      IOException failure = trial.firstMatches(filter);
      // The trial's SQL may use an index that the scan avoids, so only a panic counts as damage.
      if (failure != null && trial.isPanic(failure)) {
        throw failure;
      }
      untried.forEach(file -> file.tried().addAll(ANY_TRIAL));
    }
  }

  /** Checks as for a lookup, and the metadata of an index that no trial can reach. */
  public void beforeSearch(List<Integer> fragmentIds, ScanOptions search) throws IOException {
    if (files == null) {
      return;
    }
    String vector = search.getNearest().map(query -> query.getColumn().replace("`", "")).orElse("");
    Predicate<String> holdsVector = column -> (vector + ".").startsWith(column + ".");
    version.schema().fields().stream()
        .map(Field::getName)
        .filter(holdsVector.and(LanceText::isNameable))
        .forEach(columns::add);
    indexFiles(files, vector.isEmpty() ? this::hasTextIndex : holdsVector);
    beforeLookup(fragmentIds);
  }

  /** Checks the metadata of the indexes over a column. */
  public void beforeOpening(String column) {
    if (files != null) {
      indexFiles(files, column::equals);
    }
  }

  /** Checks all that Lance may read of the columns and their indexes when it rewrites them. */
  public void beforeRewrite() throws IOException {
    if (files != null) {
      for (List<Integer> ids : Lists.partition(version.fragments().ids(), FEW_FRAGMENTS)) {
        checkFragments(files, ids, true);
      }
      indexFiles(files, columns::contains);
    }
  }

  private boolean hasTextIndex(String column) {
    return version.indexes().stream()
        .filter(index -> index.method().equals("INVERTED"))
        .flatMap(index -> index.paths().stream())
        .anyMatch(path -> path.get(0).equals(column));
  }

  private boolean isFiltered(String column) {
    return filter != null
        && LanceText.isNameable(column)
        && filter.contains(LanceText.path(List.of(column)));
  }

  private List<VerifiedFiles.Entry> indexFiles(StoredFiles stored, Predicate<String> wanted) {
    List<VerifiedFiles.Entry> found = new ArrayList<>();
    version
        .derived()
        .get(
            StoredFiles.Indexes.class,
            StoredFiles.Indexes.class,
            () -> stored.readIndexes(version.dataset(), version.indexes()))
        .byColumn()
        .forEach(
            (column, paths) -> {
              if (wanted.test(column)) {
                paths.forEach(path -> found.add(verified(stored, path, true)));
              }
            });
    return found;
  }

  private void checkFragments(StoredFiles stored, List<Integer> ids, boolean scanned)
      throws IOException {
    boolean few = ids.size() <= FEW_FRAGMENTS;
    Set<String> missing = new LinkedHashSet<>();
    List<StoredFiles.Part> untried = new ArrayList<>();
    long unreadRows = 0;
    for (int id : ids) {
      StoredFiles.Part part = Objects.requireNonNull(stored.fragments().get(id));
      boolean unread = false;
      for (Path file : part.data()) {
        Set<String> tried = verified(stored, file, few).tried();
        if (tried.isEmpty() || !tried.containsAll(columns)) {
          unread = true;
          columns.stream().filter(column -> !tried.contains(column)).forEach(missing::add);
        }
      }
      unreadRows += unread ? part.rows() : 0;
      Path deletions = part.deletions();
      if (unread || (deletions != null && verified(stored, deletions, few).tried().isEmpty())) {
        untried.add(part);
      }
    }
    boolean small = stored.bytes() <= SMALL_TABLE_BYTES;
    if (untried.isEmpty()
        || !TrialRead.isPossible()
        || (!scanned && !small && untried.size() > FEW_FRAGMENTS)) {
      return;
    }
    TrialRead trial = new TrialRead(version.dataset(), missing);
    // A failure counts only if both a full read and a read by address fail. The full read may fail
    // in other fragments, and a read by address runs code in Lance that a scan does not.
    if (small && unreadRows > ROWS_OF_SMALL_FRAGMENT) {
      if (trial.allRows() == null) {
        stored.fragments().values().forEach(part -> remember(part, missing));
        return;
      }
      IOException failure = tryRows(trial, untried, StoredFiles.Part::rows);
      if (failure != null) {
        throw new MalformedFileException(failure.getMessage(), failure);
      }
    } else {
      long share = Math.max(2, MAX_TRIAL_ROWS / untried.size());
      IOException failure = tryRows(trial, untried, part -> Math.min(share, sampleSize(part)));
      if (failure != null && trial.allRows() != null) {
        throw new MalformedFileException(failure.getMessage(), failure);
      }
    }
    untried.forEach(part -> remember(part, missing));
  }

  private static long sampleSize(StoredFiles.Part part) {
    return part.bytes() <= SMALL_FRAGMENT_BYTES ? ROWS_OF_SMALL_FRAGMENT : ROWS_OF_LARGE_FRAGMENT;
  }

  /** Reads evenly spread rows of each fragment, its first and last among them. */
  private static @Nullable IOException tryRows(
      TrialRead trial, List<StoredFiles.Part> parts, ToLongFunction<StoredFiles.Part> wanted) {
    List<Long> addresses = new ArrayList<>();
    for (StoredFiles.Part part : parts) {
      long count = Math.min(part.rows(), wanted.applyAsLong(part));
      for (long i = 0; i < count; i++) {
        long row = i * (part.rows() - 1) / Math.max(1, count - 1);
        addresses.add(RowAddress.of(part.id(), row));
      }
    }
    for (List<Long> some : Lists.partition(addresses, MAX_TRIAL_ROWS)) {
      IOException failure = trial.rowsAt(some);
      if (failure != null) {
        return failure;
      }
    }
    return null;
  }

  private static void remember(StoredFiles.Part part, Set<String> read) {
    for (Path file :
        Iterables.concat(part.data(), Optional.ofNullable(part.deletions()).stream().toList())) {
      VerifiedFiles.Entry entry = VerifiedFiles.find(file, false);
      if (entry != null) {
        entry.tried().addAll(read);
        entry.tried().addAll(ANY_TRIAL);
      }
    }
  }

  private VerifiedFiles.Entry verified(StoredFiles stored, Path file, boolean checkForChange) {
    VerifiedFiles.Entry entry = VerifiedFiles.find(file, checkForChange);
    if (entry == null) {
      throw LanceFailures.damaged(
          location, "the metadata of " + stored.root().relativize(file) + " is malformed");
    }
    return entry;
  }
}
