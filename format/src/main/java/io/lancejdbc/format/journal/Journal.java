package io.lancejdbc.format.journal;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.protobuf.InvalidProtocolBufferException;
import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.commit.CommitConflictException;
import io.lancejdbc.format.commit.Reservation;
import io.lancejdbc.format.commit.TableLock;
import io.lancejdbc.format.proto.Journals.Decision;
import io.lancejdbc.format.store.LocalStore;
import io.lancejdbc.format.store.StagedFile;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.store.UnknownOutcomeException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The folder of a catalog in which a commit of several tables is decided. A decision is one file
 * with the next manifest of each table, and stays until all are published. An empty file in its
 * place calls the commit off. Only the holder of the folder's lock writes here.
 */
public record Journal(Store folder) {
  private static final String FOLDER = "_commits";
  private static final Splitter NAMES =
      Splitter.on(CharMatcher.anyOf("/" + File.separator)).omitEmptyStrings();
  private static final Pattern COMMIT = Pattern.compile("[0-9a-f-]{36}");

  /** No process is taken to stall for this long between reserving its tables and deciding. */
  private static final Duration MAX_STALL = Duration.ofDays(7);

  /** Returns the journal of a catalog's folder, however that is spelt. */
  public static Journal in(Store catalog) throws IOException {
    return new Journal(catalog.relative("").folder(FOLDER));
  }

  /** Returns the journal that a table's reservation names. */
  public static Journal of(Store table, Reservation reservation) throws IOException {
    if (!reservation.journal().endsWith(FOLDER)) {
      throw new MalformedFileException("its reservation names no journal");
    }
    return new Journal(table.relative(reservation.journal()));
  }

  /** Returns the path of a table's folder from a catalog's; null if it lies elsewhere. */
  public static @Nullable String folderOf(Store table, Store catalog) {
    List<String> root = names(catalog);
    List<String> names = names(table);
    return names.size() > root.size() && names.subList(0, root.size()).equals(root)
        ? String.join("/", names.subList(root.size(), names.size()))
        : null;
  }

  private static List<String> names(Store folder) {
    return NAMES.splitToList(folder.uri());
  }

  /** Returns the reservation for one table. Its path holds wherever the catalog is moved. */
  public Reservation reservation(String commit, int position, Store table) throws IOException {
    List<String> from = names(table.relative(""));
    List<String> to = names(folder);
    int shared = 0;
    while (shared < Math.min(from.size(), to.size() - 1)
        && from.get(shared).equals(to.get(shared))) {
      shared++;
    }
    String path =
        "../".repeat(from.size() - shared) + String.join("/", to.subList(shared, to.size()));
    return new Reservation(commit, position, shared == 0 ? folder.uri() : path);
  }

  /** Returns the lock, or null if somebody else holds it or wants it, or its folder is new. */
  public @Nullable TableLock tryLock() throws IOException {
    return tryLock(() -> TableLock.tryLock(folder));
  }

  /** Does the same for an application's lock, which has nothing to do with commits. */
  public @Nullable TableLock tryAdvisoryLock(String key) throws IOException {
    return tryLock(() -> TableLock.tryLock(folder, ".advisory-" + key + "."));
  }

  private interface Attempt {
    @Nullable TableLock run() throws IOException;
  }

  private @Nullable TableLock tryLock(Attempt attempt) throws IOException {
    try {
      return attempt.run();
    } catch (NoSuchFileException e) {
      if (!(folder instanceof LocalStore local)
          || !Files.isDirectory(local.root().resolveSibling(""))) {
        throw new CommitConflictException("dropped it");
      }
      StagedFile.createFolder(local, "");
      return null;
    }
  }

  /** Tells whether a decision may ever have been made here. */
  public boolean exists() throws IOException {
    return folder.isRemote() || folder.find("") != null;
  }

  /** Removes a local folder that only a lock has made, unless somebody uses it by now. */
  public void removeIfEmpty() {
    try {
      folder.delete("");
    } catch (IOException ignored) {
      // It is in use.
    }
  }

  /** Records a decision, and returns false if the commit was called off first. */
  public boolean decide(String commit, Decision decision, boolean sync) throws IOException {
    try {
      if (folder.putIfAbsent(commit, decision.toByteArray(), sync)) {
        return true;
      }
    } catch (UnknownOutcomeException e) {
      // Only calling the commit off keeps a request that is still under way from deciding it.
    }
    try {
      return close(commit) != null;
    } catch (IOException | RuntimeException e) {
      throw new UnknownOutcomeException(commit, e);
    }
  }

  /** Returns the decision on a commit; null if there is none so far, or no longer. */
  @Nullable Decision read(String commit) throws IOException {
    try {
      Decision decision = Decision.parseFrom(folder.read(commit));
      return decision.getVersionsCount() == 0 ? null : decision;
    } catch (NoSuchFileException e) {
      return null;
    } catch (InvalidProtocolBufferException e) {
      throw new MalformedFileException(
          "the decision " + folder.uri() + "/" + commit + " is damaged", e);
    }
  }

  /** Returns the decision on a commit once it is on disk, or null once none can follow. */
  @Nullable Decision close(String commit) throws IOException {
    // A local lock lasts as long as its process, and one on an object store may have lapsed.
    if (folder.isRemote() && folder.putIfAbsent(commit, new byte[0], true)) {
      return null;
    }
    Decision decision = read(commit);
    if (decision != null) {
      folder.sync(List.of(commit));
    }
    return decision;
  }

  void forget(String commit) throws IOException {
    folder.delete(commit);
  }

  /** Returns the commits that are decided and not forgotten, and removes what else was left. */
  List<String> unfinished() throws IOException {
    List<String> commits = new ArrayList<>();
    for (Store.Entry file : folder.list("")) {
      boolean ofCommit = COMMIT.matcher(file.name()).matches();
      if (ofCommit && file.size() > 0) {
        commits.add(file.name());
      } else if (StagedFile.isStaged(file)
          || (ofCommit && file.modified().plus(MAX_STALL).isBefore(Instant.now()))) {
        folder.delete(file.name());
      }
    }
    return commits;
  }

  /** Returns the folder in which a decided version belongs. */
  Store table(Decision.Version version) throws IOException {
    return folder.relative("..").folder(version.getFolder());
  }
}
