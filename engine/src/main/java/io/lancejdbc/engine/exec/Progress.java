package io.lancejdbc.engine.exec;

import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicLong;

/** The progress of one execution. Its threads update it, and any thread may read it. */
public final class Progress {
  private final Share rows = new Share("", 0);
  private final AtomicLong read = new AtomicLong();
  private final AtomicLong written = new AtomicLong();
  private volatile boolean unforeseen;
  private volatile Share current = rows;

  private record Share(String phase, AtomicLong done, AtomicLong total) {
    Share(String phase, long total) {
      this(phase, new AtomicLong(), new AtomicLong(total));
    }
  }

  /**
   * Begins a named part of the work, which lasts until the next one or until {@link #endPhase}.
   *
   * @param total what the calls of {@link #advance} will add up to, or 0 if that is not known
   */
  public void beginPhase(String name, long total) {
    current = new Share(name, total);
  }

  public void advance(long amount) {
    Share share = current;
    if (!share.phase().isEmpty()) {
      share.done().addAndGet(amount);
    }
  }

  public void endPhase() {
    current = rows;
  }

  /** Announces a scan with a known number of rows. */
  public void expect(long count) {
    rows.total().addAndGet(count);
  }

  /** Announces a scan whose number of rows is not known. */
  public void expectUnknown() {
    unforeseen = true;
  }

  /** Counts rows of a scan that has no filter. */
  public void read(long count) {
    examined(count);
    passed(count);
  }

  /** Counts rows of a scan before its filter. */
  public void examined(long count) {
    rows.done().addAndGet(count);
  }

  /** Counts rows of a scan after its filter. */
  public void passed(long count) {
    read.addAndGet(count);
  }

  public void wrote(long count) {
    written.addAndGet(count);
  }

  /** Returns the empty string outside any phase. */
  public String phase() {
    return current.phase();
  }

  public long rowsRead() {
    return read.get();
  }

  public long rowsWritten() {
    return written.get();
  }

  /**
   * Returns the completed fraction of the current phase, or else of the scans, while work remains.
   */
  public OptionalDouble fraction() {
    Share share = current;
    long done = share.done().get();
    long total = share.total().get();
    return done >= total || (unforeseen && share.phase().isEmpty())
        ? OptionalDouble.empty()
        : OptionalDouble.of((double) done / total);
  }
}
