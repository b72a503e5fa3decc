package io.lancejdbc.storage.commit.joint;

import com.google.common.collect.Lists;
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
          journals(changes, checks, together, committer).iterator(),
          committer,
          () -> {
            if (changes.size() > 1 && together) {
              commitTogether(changes, tests, context, afterwards);
              changes.forEach(change -> committed.accept(change.table()));
            } else {
              commitInTurn(changes, tests, context, afterwards, committed);
            }
          });
    } finally {
      afterwards.forEach(Runnable::run);
    }
  }

  /** Does work under the locks that a commit takes whose checks look at some tables. */
  public <T> T exclusively(List<TableLocation> tables, ExecutionContext context, Supplier<T> work) {
    Committer committer = Committer.of(tables.get(0), context);
    List<CommitCheck> checks = Lists.transform(tables, table -> new CommitCheck(table, () -> {}));
    List<T> result = new ArrayList<>();
    holding(
        journals(List.of(), checks, false, committer).iterator(),
        committer,
        () -> result.add(work.get()));
    return result.get(0);
  }

  /**
   * Returns the journals whose locks the commit needs, in one order for all writers. A table
   * outside a directory has one of its own, for its lock alone.
   */
  private Collection<Journal> journals(
      List<Change> changes, List<CommitCheck> checks, boolean together, Committer committer) {
    Map<String, Journal> journals = new TreeMap<>();
    List<TableLocation> tables = new ArrayList<>(Lists.transform(checks, CommitCheck::table));
    changes.forEach(change -> tables.add(change.table()));
    try {
      for (TableLocation table : tables) {
        CatalogLink link = table.catalog();
        boolean served = link != null && link.server() != null;
        boolean inDirectory = !served && isInDirectory(table);
        if (checks.isEmpty() ? together && inDirectory : !served) {
          Journal journal =
              Journal.in(inDirectory ? Objects.requireNonNull(directory) : TableStores.of(table));
          journals.put(journal.folder().uri(), journal);
        }
      }
    } catch (NoSuchFileException e) {
      throw Conflicts.conflict(committer.table(), "dropped a table of its transaction");
    } catch (IOException e) {
      throw committer.translate(e);
    }
    return journals.values();
  }

  private static void holding(Iterator<Journal> journals, Committer committer, Runnable work) {
    if (!journals.hasNext()) {
      work.run();
      return;
    }
    JournalLock.holding(
        journals.next(),
        committer,
        lock -> {
          holding(journals, committer, work);
          return true;
        });
  }

  private void commitTogether(
      List<Change> changes, Runnable tests, ExecutionContext context, List<Runnable> afterwards) {
    List<Participant> tables =
        changes.stream()
            .map(change -> change.prepared().asEdit())
            .filter(Objects::nonNull)
            .map(edit -> Participant.of(edit, context))
            .toList();
    if (tables.size() < 2) {
      tables.forEach(table -> commitAlone(table, tests, afterwards));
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
