package io.lancejdbc.format.table;

import com.google.protobuf.ByteString;
import io.lancejdbc.format.UnsupportedFormatException;
import io.lancejdbc.format.file.Bytes;
import io.lancejdbc.format.proto.Manifests.IndexEntry;
import io.lancejdbc.format.proto.MemWals.MemWalDetails;
import io.lancejdbc.format.proto.MemWals.ShardManifest;
import io.lancejdbc.format.store.Store;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * A table's write-ahead log. Each of its shards logs rows, flushes them as generations, and has
 * those merged into the table, whose fragments lack them until then.
 */
final class MemWal {
  static final String INDEX_NAME = "__lance_mem_wal";

  private static final String FOLDER = "_mem_wal";

  /** The marker and length before each message of an Arrow stream, and at its end. */
  private static final int FRAME_BYTES = 8;

  private static final int MAX_EMPTY_ENTRY_BYTES = 1 << 20;

  private MemWal() {}

  /** Refuses a table whose log has rows that the version of an index entry does not. */
  static void checkMerged(Store table, IndexEntry index) throws IOException {
    Map<String, Long> merged = new HashMap<>();
    for (MemWalDetails.Merged shard :
        Sections.parse(MemWalDetails.parser(), index.getDetails().getValue()).getMergedList()) {
      merged.put(Uuids.of(shard.getShard()).toString(), shard.getGeneration());
    }
    for (Store.Entry shard : table.list(FOLDER)) {
      if (shard.folder()
          && !isMerged(
              table.folder(FOLDER + "/" + shard.name()), merged.getOrDefault(shard.name(), 0L))) {
        throw new UnsupportedFormatException("a MemWAL with rows that are not merged yet");
      }
    }
  }

  private static boolean isMerged(Store shard, long mergedGeneration) throws IOException {
    Map.Entry<Long, Store.Entry> latest = numbered(shard, "manifest", ".binpb").lastEntry();
    ShardManifest state =
        latest == null
            ? ShardManifest.getDefaultInstance()
            : Sections.parse(
                ShardManifest.parser(),
                ByteString.copyFrom(
                    WholeFiles.read(shard, "manifest/" + latest.getValue().name())));
    if (state.getGenerationsList().stream().anyMatch(each -> each.getNumber() > mergedGeneration)) {
      return false;
    }
    // Older writers count positions from 0, which is also the position before any flush.
    long flushed = state.getNextGeneration() > 1 ? state.getFlushedPosition() : -1;
    for (Store.Entry entry : numbered(shard, "wal", ".arrow").tailMap(flushed, false).values()) {
      if (entry.size() > MAX_EMPTY_ENTRY_BYTES || hasBatch(shard.read("wal/" + entry.name()))) {
        return false;
      }
    }
    return true;
  }

  /** A writer that takes a shard over logs an Arrow stream with nothing but a schema. */
  private static boolean hasBatch(byte[] stream) {
    return stream.length < FRAME_BYTES
        || stream.length - 2 * FRAME_BYTES > Bytes.getInt(stream, Integer.BYTES);
  }

  /** Lists the files that are named by the 64 bits of a number, lowest first. */
  private static NavigableMap<Long, Store.Entry> numbered(Store shard, String folder, String suffix)
      throws IOException {
    Pattern name = Pattern.compile("[01]{64}" + Pattern.quote(suffix));
    NavigableMap<Long, Store.Entry> files = new TreeMap<>();
    for (Store.Entry file : shard.list(folder)) {
      if (name.matcher(file.name()).matches()) {
        files.put(Long.reverse(Long.parseUnsignedLong(file.name(), 0, Long.SIZE, 2)), file);
      }
    }
    return files;
  }
}
