package io.lancejdbc.storage.objects;

import io.lancejdbc.engine.exec.Cancellation;
import java.util.function.UnaryOperator;

/** Reads and changes the views and sequences of one schema. Any thread may call. */
public interface SchemaObjects {
  /** Returns the objects as they are now, and writes nothing. */
  ObjectSet read();

  /**
   * Changes the objects at once and durably, and returns them as they are then. The change runs
   * again whenever another writer was quicker.
   */
  ObjectSet update(UnaryOperator<ObjectSet> change);

  /** Returns the same objects for work that another token cancels. */
  SchemaObjects cancelledBy(Cancellation token);
}
