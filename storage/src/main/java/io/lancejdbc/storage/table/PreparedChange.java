package io.lancejdbc.storage.table;

/** A change that is written and checked, but not yet visible. */
public interface PreparedChange extends AutoCloseable {
  /** Commits the change as one version, unless it is empty. A conflict is {@code 40001}. */
  void publish();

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
