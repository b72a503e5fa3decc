package io.lancejdbc.engine.column;

/**
 * Keeps a loop over a batch out of its callers' compiled code. Left alone, the JIT copies such
 * loops into every caller and again after each new query, which takes seconds in which everything
 * runs unoptimized. It does not inline through the calls here, since each has many targets.
 */
public final class OutOfLine {
  private OutOfLine() {}

  /** Work that has a result. */
  public interface Computation<T, E extends Exception> {
    T get() throws E;
  }

  /** Work that has none. */
  public interface Action<E extends Exception> {
    void run() throws E;
  }

  public static <T, E extends Exception> T get(Computation<T, E> work) throws E {
    return work.get();
  }

  public static <E extends Exception> void run(Action<E> work) throws E {
    work.run();
  }
}
