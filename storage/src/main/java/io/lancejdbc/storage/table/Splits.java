package io.lancejdbc.storage.table;

import io.lancejdbc.engine.exec.Cancellation;
import java.util.List;

/** The fragments of one version of a table, each of which can be read by itself. */
public interface Splits {
  /** Returns the ids of the fragments that have rows, in stored order. */
  List<Integer> fragmentIds();

  /** Opens the version as if it had only one fragment, for the caller to close. */
  Table openFragment(int id, Cancellation cancellation);
}
