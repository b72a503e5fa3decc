package io.lancejdbc.engine.function.lock;

/** One connection's advisory locks. It may take one again, and must then free it as often. */
public interface AdvisoryLocks {
  /** Takes a lock, and returns false if another has it and this call is not to wait. */
  boolean lock(String key, boolean wait);

  /** Frees a lock once, and returns false if the connection did not hold it. */
  boolean unlock(String key);

  void unlockAll();
}
