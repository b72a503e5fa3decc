package io.lancejdbc.storage.lock;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.storage.objects.ObjectSet;
import io.lancejdbc.storage.objects.SchemaObjects;
import io.lancejdbc.storage.objects.StoredLock;
import io.lancejdbc.storage.objects.StoredObject;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** A lock that is a row of a hidden table, and so needs only what every catalog offers. */
final class LeasedLock implements CatalogLock {
  private static final Duration LEASE = Duration.ofSeconds(30);

  private final SchemaObjects objects;
  private final String key;
  private final String holder = StoredObject.newId();

  LeasedLock(SchemaObjects objects, String key) {
    this.objects = objects;
    this.key = key;
  }

  @Override
  public boolean tryLock() {
    return isHeldIn(objects.update(all -> isFreeIn(all) ? leased(all) : all));
  }

  @Override
  public boolean renew() {
    return isHeldIn(objects.update(all -> isHeldIn(all) ? leased(all) : all));
  }

  @Override
  public void unlock() {
    try {
      objects.update(all -> all.without(this::isOwn));
    } catch (QueryException e) {
      // The lease lapses.
    }
  }

  private ObjectSet leased(ObjectSet all) {
    Instant until = Instant.now().plus(LEASE).truncatedTo(ChronoUnit.MILLIS);
    return all.with(new StoredLock(key, holder, until));
  }

  private boolean isFreeIn(ObjectSet all) {
    return all.all(StoredLock.class).stream()
        .noneMatch(lock -> lock.name().equals(key) && lock.until().isAfter(Instant.now()));
  }

  private boolean isHeldIn(ObjectSet all) {
    return all.byId().values().stream().anyMatch(this::isOwn);
  }

  private boolean isOwn(StoredObject object) {
    return object instanceof StoredLock lock && lock.holder().equals(holder);
  }
}
