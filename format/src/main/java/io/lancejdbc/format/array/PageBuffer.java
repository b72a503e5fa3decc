package io.lancejdbc.format.array;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.lancejdbc.format.codec.Expander;
import io.lancejdbc.format.file.ByteRange;
import io.lancejdbc.format.file.Expect;
import io.lancejdbc.format.file.StoredPage;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gathers parts of one buffer of a page. A compressed buffer can only be expanded whole. */
final class PageBuffer {
  /** Room after borrowed bytes, so that the last bits can be loaded as a word. */
  private static final int SLACK = 2 * Long.BYTES;

  /** Reading this much in vain costs less than another read. */
  private static final long MAX_GAP_BYTES = 8 << 10;

  private static final long MAX_JOINED_BYTES = 256 << 10;

  /** The streams that share a page would otherwise each expand it. */
  private static final Cache<Key, byte[]> EXPANDED =
      CacheBuilder.newBuilder()
          .concurrencyLevel(1)
          .maximumWeight(Math.min(128L << 20, Runtime.getRuntime().maxMemory() / 16))
          .weigher((Key key, byte[] bytes) -> Math.max(bytes.length, 1 << 12))
          .softValues()
          .build();

  private final Page page;
  private final ByteRange range;
  private final @Nullable Expander expander;
  private byte @Nullable [] expanded;

  private record Key(StoredPage page, ByteRange range) {}

  PageBuffer(Page page, ByteRange range, @Nullable Expander expander) {
    this.page = page;
    this.range = range;
    this.expander = expander;
  }

  long storedBytes() {
    return range.size();
  }

  boolean isCompressed() {
    return expander != null;
  }

  /** Asks for all bytes, and tells whether they are at hand. */
  boolean planAll() {
    if (expander != null && expanded == null) {
      expanded = EXPANDED.getIfPresent(new Key(page.stored(), range));
    }
    return expanded != null || page.input().want(range);
  }

  /** Asks for all that reading any of some bytes may touch, and tells whether it is at hand. */
  boolean plan(Runs bytes) throws IOException {
    if (expander != null) {
      return bytes.size() == 0 || planAll();
    }
    boolean atHand = true;
    for (int run = 0; run < bytes.size(); ) {
      int last = lastJoined(bytes, run, Long.MAX_VALUE);
      atHand &= page.input().want(span(bytes, run, last));
      run = last + 1;
    }
    return atHand;
  }

  /** Returns some bytes, one run after another, in an array of their own. */
  byte[] read(Runs bytes) throws IOException {
    byte[] out = new byte[checkedCount(bytes, 0)];
    gather(bytes, out);
    return out;
  }

  /** Returns them at the front of an array that the stream's next read overwrites. */
  byte[] borrow(Runs bytes) throws IOException {
    byte[] out = page.scratch().text(checkedCount(bytes, SLACK));
    gather(bytes, out);
    return out;
  }

  private int checkedCount(Runs bytes, int slack) throws IOException {
    Expect.that(
        bytes.size() == 0 || bytes.end() <= (expander == null ? range.size() : expanded().length),
        "a buffer is too short for its values");
    return page.context().allow(bytes.count() + slack, 1);
  }

  private void gather(Runs bytes, byte[] out) throws IOException {
    for (int run = 0, at = 0; run < bytes.size(); ) {
      int last = expander == null ? lastJoined(bytes, run, MAX_JOINED_BYTES) : bytes.size() - 1;
      if (expander != null) {
        at = copy(expanded(), 0, bytes, run, last, out, at);
      } else if (last == run) {
        page.input().read(span(bytes, run, last), out, at);
        at += bytes.length(run);
      } else {
        ByteRange span = span(bytes, run, last);
        byte[] joined = page.scratch().stored((int) span.size());
        page.input().read(span, joined, 0);
        at = copy(joined, bytes.start(run), bytes, run, last, out, at);
      }
      run = last + 1;
    }
  }

  private static int copy(
      byte[] source, long origin, Runs bytes, int first, int last, byte[] out, int at) {
    int position = at;
    for (int run = first; run <= last; run++) {
      int length = bytes.length(run);
      System.arraycopy(source, (int) (bytes.start(run) - origin), out, position, length);
      position += length;
    }
    return position;
  }

  private static int lastJoined(Runs bytes, int first, long maxBytes) {
    int last = first;
    while (last + 1 < bytes.size()
        && bytes.start(last + 1) - bytes.end(last) <= MAX_GAP_BYTES
        && bytes.end(last + 1) - bytes.start(first) <= maxBytes) {
      last++;
    }
    return last;
  }

  private ByteRange span(Runs bytes, int first, int last) throws IOException {
    return range.part(bytes.start(first), bytes.end(last) - bytes.start(first));
  }

  private byte[] expanded() throws IOException {
    Key key = new Key(page.stored(), range);
    byte[] bytes = expanded != null ? expanded : EXPANDED.getIfPresent(key);
    if (bytes == null) {
      bytes = Objects.requireNonNull(expander).expand(page.input().read(range), page.context());
      EXPANDED.put(key, bytes);
    }
    expanded = bytes;
    return bytes;
  }
}
