package io.lancejdbc.storage.sdk;

import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.sdk.runtime.NativeCalls;
import io.lancejdbc.storage.sdk.runtime.RefCounted;
import io.lancejdbc.storage.sdk.scan.LanceSnapshot;
import io.lancejdbc.storage.sdk.version.MetadataReads;
import io.lancejdbc.storage.sdk.version.Moment;
import io.lancejdbc.storage.sdk.version.TableVersion;
import io.lancejdbc.storage.sdk.version.VersionCache;
import io.lancejdbc.storage.sdk.version.Versions;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Opens tables in their storage, for one connection. Any thread may use and close it. */
public final class NativeTables implements AutoCloseable {
  private final AtomicBoolean closed = new AtomicBoolean();

  public NativeTables() {
    VersionCache.INSTANCE.addUser();
  }

  /** Opens the version of a table at a moment, or else the latest. */
  public LanceSnapshot open(
      TableLocation location, @Nullable Moment moment, Cancellation cancellation) {
    RefCounted<TableVersion> version =
        MetadataReads.call(
            location,
            cancellation,
            () -> moment == null ? VersionCache.INSTANCE.latest(location) : moment.open(location),
            RefCounted::release);
    return new DirectTable(this, location, version, false, null, cancellation);
  }

  /** Opens the version that a number, the name of a tag or branch, or an instant means. */
  public LanceSnapshot openAsOf(TableLocation location, Object point, Cancellation cancellation) {

    Versions.Opened opened =
        NativeCalls.call(
            location,
            cancellation,
            () -> Versions.open(location, point),
            unwanted -> unwanted.version().release());
    return new DirectTable(this, opened.location(), opened.version(), false, null, cancellation);
  }

  public boolean isClosed() {
    return closed.get();
  }

  /** Ends this use of the shared caches. Open snapshots and scans stay readable. */
  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
      VersionCache.INSTANCE.removeUser();
    }
  }
}
