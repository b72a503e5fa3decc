package io.lancejdbc.storage.lock;

/** One holder's side of an advisory lock in a catalog. */
interface CatalogLock {
  /** Takes the lock, unless another has it. */
  boolean tryLock();

  /** Keeps the lock for another half minute, and returns false if another may have had it. */
  boolean renew();

  /** Frees the lock. If that fails, it lapses. */
  void unlock();
}
