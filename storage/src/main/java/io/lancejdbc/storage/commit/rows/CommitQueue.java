package io.lancejdbc.storage.commit.rows;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.commit.Committer;
import io.lancejdbc.storage.table.Conflicts;
import io.lancejdbc.storage.table.TableLocks;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The threads of this process that wait to commit rows to one table. While one of them commits, the
 * others gather, and the next to lead publishes them all as one version with one round of syncs.
 */
final class CommitQueue {
  private static final long POLL_MILLIS = 50;
  private static final LoadingCache<Key, CommitQueue> QUEUES =
      CacheBuilder.newBuilder().weakValues().build(CacheLoader.from(CommitQueue::new));

  private final List<Member> waiting = new ArrayList<>();
  private boolean led;

  private record Key(TableLocation table, boolean sync) {}

  /** A change, and what has become of it. Only its thread, or a leader that took it, uses it. */
  static final class Member {
    final RowCommit change;
    boolean done;
    @Nullable QueryException failure;
    private boolean taken;

    Member(RowCommit change) {
      this.change = change;
    }
  }

  private CommitQueue() {}

  static void publish(RowCommit change) {
    Committer committer = change.committer();
    Member member = new Member(change);
    if (TableLocks.isHeld(committer.table())) {
      // A leader may be waiting for this thread's lock.
      new CommitGroup(List.of(member)).commit();
    } else {
      QUEUES.getUnchecked(new Key(committer.table(), committer.sync())).join(member);
    }
    if (member.failure != null) {
      throw member.failure;
    }
  }

  private void join(Member member) {
    if (!awaitTurn(member)) {
      return;
    }
    Committer committer = member.change.committer();
    List<Member> members = new ArrayList<>(List.of(member));
    try {
      TableLocks.alone(
          committer.table(),
          committer.cancellation(),
          () -> {
            take(members);
            new CommitGroup(members).commit();
            return true;
          });
    } finally {
      release(members);
    }
  }

  /** Returns true if the member is to lead, and false if another has decided on its change. */
  private synchronized boolean awaitTurn(Member member) {
    waiting.add(member);
    InterruptedException interrupt = null;
    try {
      while (member.taken || (led && !member.done)) {
        if (!member.taken) {
          if (interrupt != null) {
            throw Conflicts.interrupted(interrupt);
          }
          member.change.committer().cancellation().check();
        }
        try {
          wait(POLL_MILLIS);
        } catch (InterruptedException e) {
          interrupt = e;
        }
      }
      led |= !member.done;
      return !member.done;
    } finally {
      waiting.remove(member);
      if (interrupt != null) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private synchronized void take(List<Member> members) {
    for (Member member : waiting) {
      if (!member.done) {
        member.taken = true;
        members.add(member);
      }
    }
  }

  private synchronized void release(List<Member> members) {
    members.forEach(member -> member.taken = false);
    led = false;
    notifyAll();
  }
}
