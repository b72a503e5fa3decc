package io.lancejdbc.storage.namespace;

import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.format.store.Store;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lance.namespace.LanceNamespace;

/**
 * A tree of namespaces and tables. Names are exact, answers are never stale, and any thread may
 * call. A namespace is given by its levels, and a missing one has no children.
 */
public interface Backend extends AutoCloseable {
  /** Returns the names of a namespace's direct children. */
  Collection<String> namespaces(List<String> parent, Cancellation cancellation);

  Collection<String> tables(List<String> namespace, Cancellation cancellation);

  /** Finds a table without opening it; null if there is none. */
  @Nullable StoredTable locate(List<String> namespace, String name, Cancellation cancellation);

  /** Returns the way for one statement to change the tree. */
  Changes changes(ExecutionContext context);

  /** Tells whether {@link #changes} is offered. */
  default boolean isChangeable() {
    return true;
  }

  /** Tells whether a server reads and writes the rows. */
  default boolean isServed() {
    return false;
  }

  /** Returns this backend with its rows reached through a server, if one stands by. */
  default @Nullable Backend standby() {
    return null;
  }

  /** Returns the root of a directory catalog; null for any other. */
  default @Nullable Store directory() {
    return null;
  }

  /** Fails unless a backend on another machine answers and accepts the caller. */
  default void probe(List<String> root, Cancellation cancellation) {}

  /** Returns a client of the namespace API; null if this is not a namespace. */
  default @Nullable LanceNamespace client() {
    return null;
  }

  /** Returns the rules for the names that may be passed to the other methods. */
  ObjectIds ids();

  @Override
  void close();
}
