package io.lancejdbc.format.commit;

import com.google.common.collect.Iterables;
import io.lancejdbc.engine.spill.ScratchFolder;
import io.lancejdbc.format.store.LocalStore;
import io.lancejdbc.format.store.Store;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * An empty file by which a process announces work on a table. A local one counts while its owner
 * holds the operating system's lock on it, and so dies with its process. One on an object store
 * counts while its owner writes it again.
 */
final class Claim implements Closeable {
  private static final Duration LEASE = Duration.ofSeconds(30);

  /** How long a local claim counts if its lock cannot be tested. */
  private static final Duration MAX_UNTESTED = Duration.ofMinutes(10);

  private static final String PROCESS = ScratchFolder.PROCESS + "-";

  /** Tells this copy of the driver from those in other class loaders. */
  private static final String OWNER = PROCESS + UUID.randomUUID() + "-";

  private static final AtomicLong NUMBERS = new AtomicLong();
  private static final Set<String> HELD = ConcurrentHashMap.newKeySet();

  private final String prefix;
  private final String name;
  private Store table;
  private @Nullable FileChannel channel;
  private long renewed = System.nanoTime();

  private Claim(Store table, String prefix) {
    this.table = table;
    this.prefix = prefix;
    this.name = prefix + OWNER + NUMBERS.incrementAndGet();
  }

  static Claim make(Store table, String prefix) throws IOException {
    Claim claim = new Claim(table, prefix);
    HELD.add(claim.name);
    try {
      claim.write();
      return claim;
    } catch (IOException | RuntimeException e) {
      claim.close();
      throw e;
    }
  }

  private void write() throws IOException {
    if (!(table instanceof LocalStore local)) {
      table.put(name, new byte[0], false);
      return;
    }
    FileChannel created =
        FileChannel.open(
            local.root().resolve(name), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    channel = created;
    if (Boolean.FALSE.equals(tryLock(created))) {
      // A rival took it for abandoned, and is removing it.
      close();
    }
  }

  /** Tells whether this claim stands, and no other of its kind does. */
  boolean isAlone() throws IOException {
    List<Store.Entry> entries = new ArrayList<>(table.list(""));
    int own = Iterables.indexOf(entries, entry -> entry.name().equals(name));
    if (own < 0) {
      return false;
    }
    // The store's own clock tells the ages.
    Instant now = entries.remove(own).modified();
    return !anyStands(table, prefix, entries, now);
  }

  /** Tells whether a local table has a claim of some kind. */
  static boolean anyStands(LocalStore table, String prefix) throws IOException {
    return anyStands(table, prefix, table.list(""), Instant.now());
  }

  private static boolean anyStands(
      Store table, String prefix, List<Store.Entry> entries, Instant now) throws IOException {
    for (Store.Entry entry : entries) {
      if (entry.name().startsWith(prefix) && stands(table, prefix, entry, now)) {
        return true;
      }
    }
    return false;
  }

  /** Removes a claim that does not stand. */
  private static boolean stands(Store table, String prefix, Store.Entry claim, Instant now)
      throws IOException {
    Duration age = Duration.between(claim.modified(), now);
    boolean stands;
    if (claim.name().startsWith(prefix + OWNER)) {
      stands = HELD.contains(claim.name());
    } else if (!(table instanceof LocalStore local)) {
      stands = age.compareTo(LEASE) < 0;
    } else if (claim.name().startsWith(prefix + PROCESS)) {
      // Closing any channel to a file would release this process's lock on it.
      stands = age.compareTo(MAX_UNTESTED) < 0;
    } else {
      return isLocked(local.root().resolve(claim.name()), age);
    }
    if (!stands) {
      table.delete(claim.name());
    }
    return stands;
  }

  private static boolean isLocked(Path claim, Duration age) throws IOException {
    try (FileChannel other = FileChannel.open(claim, StandardOpenOption.WRITE)) {
      Boolean free = tryLock(other);
      boolean stands = free == null ? age.compareTo(MAX_UNTESTED) < 0 : !free || isLeased(claim);
      if (!stands) {
        Files.deleteIfExists(claim);
      }
      return stands;
    } catch (NoSuchFileException e) {
      return false;
    } catch (AccessDeniedException e) {
      return age.compareTo(MAX_UNTESTED) < 0;
    }
  }

  private static boolean isLeased(Path claim) throws IOException {
    BasicFileAttributes file = Files.readAttributes(claim, BasicFileAttributes.class);
    return file.size() > 0
        && file.lastModifiedTime().toInstant().plus(LEASE).isAfter(Instant.now());
  }

  /** Closes a local claim's file, with a byte in it that makes it count for as long as a lease. */
  void lease() throws IOException {
    if (channel != null && channel.isOpen()) {
      channel.write(ByteBuffer.allocate(1));
      channel.close();
    }
    renew();
  }

  /** Returns null on a file system without locks. */
  private static @Nullable Boolean tryLock(FileChannel file) {
    try {
      return file.tryLock() != null;
    } catch (OverlappingFileLockException e) {
      return false;
    } catch (IOException e) {
      return null;
    }
  }

  /** Does {@link TableLock#renew}. */
  void renew() throws IOException {
    long now = System.nanoTime();
    if (now - renewed < LEASE.toNanos() / 6) {
      return;
    }
    if (table instanceof LocalStore local) {
      Files.setLastModifiedTime(local.root().resolve(name), FileTime.from(Instant.now()));
    } else {
      write();
      if (System.nanoTime() - renewed > LEASE.toNanos() * 5 / 6) {
        throw new CommitConflictException("may have locked it while this process was stalled");
      }
    }
    renewed = now;
  }

  void movedTo(Store folder) {
    table = folder;
  }

  @Override
  public void close() {
    if (HELD.remove(name)) {
      try {
        try {
          if (channel != null) {
            channel.close();
          }
        } finally {
          table.delete(name);
        }
      } catch (IOException e) {
        // It no longer stands, or soon lapses, and the next contender removes it.
      }
    }
  }
}
