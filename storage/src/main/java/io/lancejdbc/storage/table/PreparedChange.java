package io.lancejdbc.storage.table;

import org.jspecify.annotations.Nullable;

/** A change that is written and checked, but not yet visible. */
public interface PreparedChange extends AutoCloseable {
  /** Commits the change as one version, unless it is empty. A conflict is {@code 40001}. */
  void publish();

  /** Fails with {@code 40001} if what others have committed so far rules the change out. */
  default void check() {}

  /** Returns null if the change is empty, or if a server makes it. */
  default @Nullable VersionEdit asEdit() {
    return null;
  }

  /** Discards what was written, unless a version may refer to it. */
  @Override
  default void close() {}

  /** Returns this change with one more step in its {@link #close}. */
  default PreparedChange onClose(Runnable step) {
    PreparedChange change = this;
    return new PreparedChange() {
      @Override
      public void publish() {
        change.publish();
      }

      @Override
      public void check() {
        change.check();
      }

      @Override
      public @Nullable VersionEdit asEdit() {
        return change.asEdit();
      }

      @Override
      public void close() {
        try {
          change.close();
        } finally {
          step.run();
        }
      }
    };
  }
}
