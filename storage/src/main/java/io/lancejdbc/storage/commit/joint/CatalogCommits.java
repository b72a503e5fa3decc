package io.lancejdbc.storage.commit.joint;

import com.google.common.collect.Lists;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.format.commit.NextVersion;
import io.lancejdbc.format.journal.Journal;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.CatalogLink;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.TableStores;
import io.lancejdbc.storage.commit.Committer;
import io.lancejdbc.storage.commit.JournalLock;
import io.lancejdbc.storage.table.CommitCheck;
import io.lancejdbc.storage.table.Conflicts;
import io.lancejdbc.storage.table.PreparedChange;
import io.lancejdbc.storage.table.TableLocks;
import io.lancejdbc.storage.table.VersionEdit;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Commits a transaction's changes to the tables of one catalog: all or none where that is possible,
 * and otherwise one by one once all are checked.
 *
 * @param directory the root of a directory catalog; null for any other
 */
public record CatalogCommits(@Nullable Store directory) {
  /** A table, and what a transaction has prepared for it. */
  public record Change(TableLocation table, PreparedChange prepared) {}

  /** A journal to be locked, and whether all its tables were only read. */
  private record Wanted(Journal journal, boolean onlyRead) {}

  /** Tells whether changes to two tables can be committed all or none. */
  public boolean joins(TableLocation one, TableLocation other) {
    return (isInDirectory(one) && isInDirectory(other)) || BatchCommit.joins(one, other);
  }

  private boolean isInDirectory(TableLocation table) {
    return directory != null
        && table.catalog() == null
        && Journal.folderOf(TableStores.of(table), directory) != null;
  }

  /**
   * Commits if the checks pass.
   *
   * @param committed told of each table as soon as its changes stand
   */
  public void commit(
      List<Change> changes,
      List<CommitCheck> checks,
      ExecutionContext context,
      Consumer<TableLocation> committed) {
    Change first = changes.get(0);
    if (changes.size() == 1 && checks.isEmpty()) {
      first.prepared().publish();
      committed.accept(first.table());
      return;
    }
    Committer committer = Committer.of(first.table(), context);
    boolean together =
        changes.stream().skip(1).allMatch(other -> joins(first.table(), other.table()));
    List<Runnable> afterwards = new ArrayList<>();
    Runnable tests = () -> checks.forEach(check -> check.test().run());
    try {
      holding(
          Lists.transform(changes, Change::table),
          journals(changes, checks, together, committer),
          committer,
          () -> {
            if (changes.size() > 1 && together) {
              commitTogether(changes, tests, context, afterwards);
              changes.forEach(change -> committed.accept(change.table()));
            } else {
              commitInTurn(changes, tests, context, afterwards, committed);
            }
            return true;
          });
    } finally {
      afterwards.forEach(Runnable::run);
    }
  }

  /** Does work that may commit to some tables, under the locks of a commit that checks them. */
  public <T> T exclusively(List<TableLocation> tables, ExecutionContext context, Supplier<T> work) {
    return TableLocks.alone(tables, context.cancellation(), () -> underLock(tables, context, work));
  }

  /**
   * Does work under the catalog's lock alone. It must not commit to the tables, so the thread of
   * its statement may hold their locks.
   */
  public <T> T underLock(List<TableLocation> tables, ExecutionContext context, Supplier<T> work) {
    Committer committer = Committer.of(tables.get(0), context);
    List<CommitCheck> checks = Lists.transform(tables, table -> new CommitCheck(table, () -> {}));
    return holding(journals(List.of(), checks, false, committer).iterator(), committer, work);
  }

  /**
   * Returns the journals whose locks the commit needs, in one order for all writers. A table
   * outside a directory has one of its own, for its lock alone.
   */
  private Collection<Wanted> journals(
      List<Change> changes, List<CommitCheck> checks, boolean together, Committer committer) {
    Map<String, Wanted> journals = new TreeMap<>();
    List<CommitCheck> uses = new ArrayList<>(checks);
    changes.forEach(change -> uses.add(new CommitCheck(change.table(), () -> {})));
    try {
      for (CommitCheck use : uses) {
        TableLocation table = use.table();
        CatalogLink link = table.catalog();
        boolean served = link != null && link.server() != null;
        boolean inDirectory = !served && isInDirectory(table);
        if (checks.isEmpty() ? together && inDirectory : !served) {
          Journal journal =
              Journal.in(inDirectory ? Objects.requireNonNull(directory) : TableStores.of(table));
          journals.merge(
              journal.folder().uri(),
              new Wanted(journal, use.onlyRead()),
              (one, other) -> one.onlyRead() ? other : one);
        }
      }
    } catch (NoSuchFileException e) {
      throw Conflicts.conflict(committer.table(), "dropped a table of its transaction");
    } catch (IOException e) {
      throw committer.translate(e);
    }
    return journals.values();
  }

  /** A table's writer waits for the journal when it finds a reservation, so tables come first. */
  private static <T> T holding(
      List<TableLocation> tables,
      Collection<Wanted> journals,
      Committer committer,
      Supplier<T> work) {
    return TableLocks.alone(
        tables, committer.cancellation(), () -> holding(journals.iterator(), committer, work));
  }

  private static <T> T holding(Iterator<Wanted> journals, Committer committer, Supplier<T> work) {
    if (!journals.hasNext()) {
      return work.get();
    }
    Wanted wanted = journals.next();
    AtomicBoolean locked = new AtomicBoolean();
    try {
      return JournalLock.holding(
          wanted.journal(),
          committer,
          lock -> {
            locked.set(true);
            return holding(journals, committer, work);
          });
    } catch (QueryException e) {
      if (locked.get() || !wanted.onlyRead() || e.state() != SqlState.NOT_PERMITTED) {
        throw e;
      }
      return holding(journals, committer, work);
    }
  }

  private void commitTogether(
      List<Change> changes, Runnable tests, ExecutionContext context, List<Runnable> afterwards) {
    List<Participant> tables =
        changes.stream()
            .map(change -> change.prepared().asEdit())
            .filter(Objects::nonNull)
            .map(edit -> Participant.of(edit, context))
            .toList();
    if (tables.isEmpty()) {
      tests.run();
      return;
    }
    if (tables.size() == 1) {
      commitAlone(tables.get(0), tests, afterwards);
      return;
    }
    List<NextVersion> versions;
    if (directory != null && isInDirectory(changes.get(0).table())) {
      if (directory.isRemote()) {
        // A reservation costs each table two versions even if the commit fails.
        changes.forEach(change -> change.prepared().check());
      }
      Participant first = tables.get(0);
      Journal journal = first.call(() -> Journal.in(directory));
      versions =
          JournalLock.holding(
              journal,
              first.committer(),
              lock -> new JournalCommit(directory, journal, lock, tables).run(tests));
    } else {
      versions = BatchCommit.run(tables, tests);
    }
    for (int i = 0; i < tables.size(); i++) {
      Committer committer = tables.get(i).committer();
      TableManifest version = versions.get(i).manifest();
      afterwards.add(() -> committer.followUp(version));
    }
  }

  private static void commitInTurn(
      List<Change> changes,
      Runnable tests,
      ExecutionContext context,
      List<Runnable> afterwards,
      Consumer<TableLocation> committed) {
    changes.stream().skip(1).forEach(change -> change.prepared().check());
    Runnable untested = tests;
    for (Change change : changes) {
      VersionEdit edit = change.prepared().asEdit();
      if (edit == null) {
        untested.run();
        change.prepared().publish();
      } else {
        commitAlone(Participant.of(edit, context), untested, afterwards);
      }
      untested = () -> {};
      committed.accept(change.table());
    }
  }

  private static void commitAlone(Participant table, Runnable tests, List<Runnable> afterwards) {
    TableManifest version = table.committer().publishUnderLock(table.edit(), tests);
    if (version != null) {
      afterwards.add(() -> table.committer().followUp(version));
    }
  }
}
