package io.lancejdbc.storage.sdk.version;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.google.common.base.Suppliers;
import com.google.common.primitives.Ints;
import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.proto.IndexDetails.TextDetails;
import io.lancejdbc.format.proto.IndexDetails.VectorDetails;
import io.lancejdbc.format.proto.Manifests.IndexEntry;
import io.lancejdbc.format.table.Bitmaps;
import io.lancejdbc.format.table.Fragment;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.format.table.Uuids;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.index.IndexPolicy;
import io.lancejdbc.storage.index.IndexSettings;
import io.lancejdbc.storage.index.IndexState;
import io.lancejdbc.storage.index.StoredIndex;
import io.lancejdbc.storage.sdk.runtime.NativeCalls;
import io.lancejdbc.storage.sdk.runtime.RefCounted;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.lance.Dataset;
import org.lance.index.IndexCriteria;
import org.lance.index.IndexDescription;

/** Reads the indexes of a version from its manifest, and has each judged when it is wanted. */
public final class StoredIndexes {
  private static final String FRAGMENT_REUSE = "__lance_frag_reuse";
  private static final String VECTOR = "VECTOR";
  private static final String INVERTED = "INVERTED";
  private static final int MAX_FRAGMENTS = 1 << 22;

  /** The settings of newer text indexes, with the values that the SDK takes for granted. */
  private static final int TEXT_BLOCK_SIZE = 128;

  private static final Set<Integer> POSTING_FORMATS = Set.of(1, 2);

  private final TableLocation location;
  private final RefCounted<TableVersion> version;
  private final TableManifest manifest;

  StoredIndexes(TableLocation location, RefCounted<TableVersion> version) {
    this.location = location;
    this.version = version;
    this.manifest = version.get().manifest();
  }

  List<StoredIndex> read() throws MalformedFileException {
    Map<String, List<IndexEntry>> byName = new TreeMap<>();
    long remapped = -1;
    for (IndexEntry entry : manifest.indexes()) {
      // Lance keeps bookkeeping of its own as indexes over no field.
      if (entry.getFieldIdsCount() > 0) {
        byName.computeIfAbsent(entry.getName(), name -> new ArrayList<>()).add(entry);
      } else if (isRemapping(entry)) {
        remapped = entry.getTableVersion();
      }
    }
    List<StoredIndex> indexes = new ArrayList<>();
    try {
      for (List<IndexEntry> entries : byName.values()) {
        indexes.add(read(entries, remapped));
      }
    } catch (InvalidProtocolBufferException e) {
      throw new MalformedFileException("the settings of an index cannot be parsed", e);
    }
    return List.copyOf(indexes);
  }

  /**
   * Reads one index.
   *
   * @param remapped an index up to this version may await a remapping that a compaction put off
   */
  private StoredIndex read(List<IndexEntry> entries, long remapped)
      throws MalformedFileException, InvalidProtocolBufferException {
    IndexEntry first = entries.get(0);
    String kind = IndexDetailsJson.kind(first);
    int keys = Math.max(1, first.getFieldIdsCount() - first.getCoveringFieldIdsCount());
    List<List<String>> paths =
        first.getFieldIdsList().subList(0, keys).stream()
            .map(manifest.schema().paths()::get)
            .filter(Objects::nonNull)
            .toList();
    List<StoredIndex.Segment> segments = new ArrayList<>();
    List<IndexPolicy.Writer> writers = new ArrayList<>();
    for (IndexEntry entry : entries) {
      segments.add(segment(entry));
      writers.add(writer(entry, remapped));
    }
    IndexPolicy.Writer writer = Collections.max(writers);
    StoredIndex.Settings recorded = recordedSettings(first, kind);
    Supplier<StoredIndex.Settings> settings =
        recorded != null ? () -> recorded : Suppliers.memoize(() -> askLance(first.getName()));
    List<String> path =
        first.getFieldIdsCount() == 1 && paths.size() == 1 ? paths.get(0) : List.of();
    return new StoredIndex(
        first.getName(),
        recorded == null ? kind : recorded.method(),
        paths,
        List.copyOf(segments),
        writer,
        settings,
        Suppliers.memoize(() -> judge(entries, segments, writer, settings, path)));
  }

  private static StoredIndex.Segment segment(IndexEntry entry) throws MalformedFileException {
    ByteString bitmap = entry.getFragmentBitmap();
    return new StoredIndex.Segment(
        Uuids.of(entry.getId()),
        bitmap.isEmpty()
            ? null
            : Set.copyOf(
                Ints.asList(
                    Bitmaps.parse(bitmap.asReadOnlyByteBuffer(), MAX_FRAGMENTS).toArray())));
  }

  private static StoredIndex.@Nullable Settings recordedSettings(IndexEntry entry, String kind)
      throws InvalidProtocolBufferException {
    ByteString details = entry.getDetails().getValue();
    return switch (kind) {
      case VECTOR -> IndexDetailsJson.of(VectorDetails.parseFrom(details));
      case INVERTED ->
          new StoredIndex.Settings(kind, IndexDetailsJson.of(TextDetails.parseFrom(details)));
      default -> new StoredIndex.Settings(kind, JsonNodeFactory.instance.objectNode());
    };
  }

  /** Only the files of an older vector index tell its method and metric. */
  private StoredIndex.Settings askLance(String name) {
    IndexDescription found =
        version.get().canOpenDataset()
            ? NativeCalls.call(
                    version, location, new Cancellation(), open -> describe(open.dataset(), name))
                .stream()
                .findFirst()
                .orElse(null)
            : null;
    return found == null
        ? fromFiles(name)
        : new StoredIndex.Settings(
            StoredIndex.method(found.getIndexType()), IndexSettings.parse(found.getDetailsJson()));
  }

  private StoredIndex.Settings fromFiles(String name) {
    JsonNode stored = new IndexFiles(location, manifest, name).vectorSettings();
    return new StoredIndex.Settings(
        stored.path("type").asText(VECTOR),
        IndexSettings.empty()
            .put("metric_type", stored.path("distance_type").asText().toUpperCase(Locale.ROOT)));
  }

  /** Lance fails on an index of which it cannot make sense. */
  private static List<IndexDescription> describe(Dataset dataset, String name) {
    try {
      return dataset.describeIndices(new IndexCriteria.Builder().hasName(name).build());
    } catch (RuntimeException e) {
      return List.of();
    }
  }

  private IndexPolicy judge(
      List<IndexEntry> entries,
      List<StoredIndex.Segment> segments,
      IndexPolicy.Writer writer,
      Supplier<StoredIndex.Settings> settings,
      List<String> path) {
    if (writer == IndexPolicy.Writer.UNKNOWN) {
      return IndexPolicy.LEFT_ALONE;
    }
    String method = settings.get().method();
    boolean vector = IndexState.isVector(method);
    IndexPolicy.RowIds rowIds = IndexPolicy.RowIds.ADDRESSES;
    if (manifest.hasStableRowIds()) {
      rowIds =
          (vector || method.equals(INVERTED)) && masksInterleavedIds(segments)
              ? IndexPolicy.RowIds.INTERLEAVED
              : IndexPolicy.RowIds.STABLE;
    }
    IndexPolicy policy =
        IndexPolicy.of(
            method,
            entries.stream().mapToInt(IndexEntry::getIndexVersion).max().orElseThrow(),
            writer,
            settings.get().details(),
            path,
            version.get().schema().typeAt(path),
            rowIds);
    if (policy.equals(IndexPolicy.LEFT_ALONE) || !version.get().canOpenDataset()) {
      return IndexPolicy.LEFT_ALONE;
    }
    boolean untrained =
        vector && segments.stream().allMatch(each -> Set.of().equals(each.fragments()));
    return untrained ? new IndexPolicy(false, policy.update()) : policy;
  }

  /** A search has a mask unless each segment covers all rows, and none of them is deleted. */
  private boolean masksInterleavedIds(List<StoredIndex.Segment> segments) {
    try {
      Set<Integer> all = new HashSet<>();
      boolean deletions = false;
      boolean interleaved = false;
      for (Fragment fragment : manifest.fragments()) {
        all.add(fragment.id());
        deletions |= fragment.hasDeletions();
        interleaved = interleaved || fragment.rowIds().areInterleaved();
      }
      return interleaved
          && (deletions || !segments.stream().allMatch(each -> all.equals(each.fragments())));
    } catch (IOException e) {
      // The index is left unused, and a read of those ids reports their fault.
      return true;
    }
  }

  private static IndexPolicy.Writer writer(IndexEntry entry, long remapped)
      throws InvalidProtocolBufferException {
    // Lance has dated its indexes since 0.31.
    if (!entry.hasCreatedMillis()
        || entry.getFragmentBitmap().isEmpty()
        || entry.getTableVersion() <= remapped) {
      return IndexPolicy.Writer.UNKNOWN;
    }
    if (!IndexDetailsJson.kind(entry).equals(INVERTED)) {
      return IndexPolicy.Writer.SAME;
    }
    TextDetails text = TextDetails.parseFrom(entry.getDetails().getValue());
    if (!text.hasTokenizer()
        || !text.getUnknownFields().asMap().isEmpty()
        || (text.hasBlockSize() && text.getBlockSize() != TEXT_BLOCK_SIZE)
        || (text.hasPostingFormat() && !POSTING_FORMATS.contains(text.getPostingFormat()))) {
      return IndexPolicy.Writer.UNKNOWN;
    }
    return text.hasBlockSize() || text.hasPostingFormat()
        ? IndexPolicy.Writer.NEWER
        : IndexPolicy.Writer.SAME;
  }

  /** Opens an index, for the statistics and settings that only its own files hold. */
  public static JsonNode statistics(Dataset dataset, String index) {
    return IndexSettings.of(dataset.getIndexStatistics(index)).path("indices").path(0);
  }

  /** Tells whether an entry is Lance's record of the remappings that compactions have put off. */
  public static boolean isRemapping(IndexEntry entry) {
    return entry.getName().equals(FRAGMENT_REUSE);
  }
}
