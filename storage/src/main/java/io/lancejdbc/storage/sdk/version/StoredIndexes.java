package io.lancejdbc.storage.sdk.version;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import com.google.protobuf.Any;
import com.google.protobuf.InvalidProtocolBufferException;
import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.Message;
import io.lancejdbc.storage.filter.LanceText;
import io.lancejdbc.storage.filter.StoredSchema;
import io.lancejdbc.storage.index.IndexPolicy;
import io.lancejdbc.storage.index.IndexSettings;
import io.lancejdbc.storage.index.StoredIndex;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;
import org.lance.Dataset;
import org.lance.FragmentMetadata;
import org.lance.index.Index;
import org.lance.index.IndexCriteria;
import org.lance.index.IndexDescription;

/** Reads the indexes of a version from its manifest, and has each judged. */
public final class StoredIndexes {
  private static final String FRAGMENT_REUSE = "__lance_frag_reuse";

  /** The last field of a text index's details that the SDK knows. */
  private static final int LAST_TEXT_FIELD = 11;

  /** The later fields, block size and format, with the values that the SDK takes for granted. */
  private static final Map<Integer, List<Long>> LATER_TEXT_FIELDS =
      Map.of(12, List.of(128L), 15, List.of(1L, 2L));

  private StoredIndexes() {}

  static List<StoredIndex> read(
      Dataset dataset, StoredSchema schema, Supplier<Fragments> fragments) {
    List<Index> all = dataset.getIndexes();
    Map<String, List<Index>> byName = new TreeMap<>();
    long remapped = -1;
    for (Index segment : all) {
      // Lance keeps bookkeeping of its own as indexes over no field.
      if (!segment.fields().isEmpty()) {
        byName.computeIfAbsent(segment.name(), name -> new ArrayList<>()).add(segment);
      } else if (isRemapping(segment)) {
        remapped = segment.datasetVersion();
      }
    }
    Map<Integer, List<String>> paths = new HashMap<>(schema.pathsById());
    if (paths.isEmpty() && !byName.isEmpty()) {
      askForPaths(dataset, schema.fields(), List.of(), paths);
    }
    List<StoredIndex> indexes = new ArrayList<>();
    for (List<Index> segments : byName.values()) {
      indexes.add(read(dataset, segments, paths, schema, fragments, remapped));
    }
    return List.copyOf(indexes);
  }

  /**
   * Reads one index.
   *
   * @param remapped an index up to this version may await a remapping that a compaction put off
   */
  private static StoredIndex read(
      Dataset dataset,
      List<Index> segments,
      Map<Integer, List<String>> pathsById,
      StoredSchema schema,
      Supplier<Fragments> fragments,
      long remapped) {
    Index first = segments.get(0);
    List<List<String>> paths =
        first.fields().stream().filter(pathsById::containsKey).map(pathsById::get).toList();
    String method = kind(first);
    JsonNode details = JsonNodeFactory.instance.objectNode();
    IndexPolicy.Writer writer =
        Collections.max(segments.stream().map(segment -> writer(segment, remapped)).toList());
    IndexPolicy.RowIds rowIds =
        dataset.hasStableRowIds() ? IndexPolicy.RowIds.STABLE : IndexPolicy.RowIds.ADDRESSES;
    if (method.equals("VECTOR") || method.equals("INVERTED")) {
      if (rowIds == IndexPolicy.RowIds.STABLE
          && masksInterleavedIds(segments, fragments.get().stored())) {
        rowIds = IndexPolicy.RowIds.INTERLEAVED;
      }
      IndexDescription description = describe(dataset, first.name());
      if (description == null) {
        writer = IndexPolicy.Writer.UNKNOWN;
      } else {
        method = StoredIndex.method(description.getIndexType());
        details = IndexSettings.parse(description.getDetailsJson());
      }
    }
    int version = segments.stream().mapToInt(Index::indexVersion).max().orElseThrow();
    List<String> path = first.fields().size() == 1 && paths.size() == 1 ? paths.get(0) : List.of();
    IndexPolicy policy =
        IndexPolicy.of(method, version, writer, details, path, schema.typeAt(path), rowIds);
    return new StoredIndex(
        first.name(),
        method,
        paths,
        details,
        segments.stream().map(StoredIndexes::segment).toList(),
        writer,
        policy);
  }

  public static StoredIndex.Segment segment(Index segment) {
    return new StoredIndex.Segment(
        segment.uuid(), segment.fragments().map(Set::copyOf).orElse(null));
  }

  /** Opens an index, for the statistics and settings that only its own files hold. */
  public static JsonNode statistics(Dataset dataset, String index) {
    return IndexSettings.of(dataset.getIndexStatistics(index)).path("indices").path(0);
  }

  /** Tells whether an entry is Lance's record of the remappings that compactions have put off. */
  public static boolean isRemapping(Index entry) {
    return entry.name().equals(FRAGMENT_REUSE);
  }

  /** A search has a mask once any of the indexed rows is deleted. */
  private static boolean masksInterleavedIds(
      List<Index> segments, List<FragmentMetadata> fragments) {
    Set<Integer> whole =
        fragments.stream()
            .filter(fragment -> fragment.getDeletionFile() == null)
            .map(FragmentMetadata::getId)
            .collect(Collectors.toSet());
    return !segments.stream()
            .allMatch(segment -> whole.containsAll(segment.fragments().orElse(List.of())))
        && fragments.stream().anyMatch(RowIdSequences::areInterleaved);
  }

  /** Returns null for an index of which Lance cannot make sense. */
  private static @Nullable IndexDescription describe(Dataset dataset, String name) {
    return Iterables.getFirst(describe(dataset, new IndexCriteria.Builder().hasName(name)), null);
  }

  /** Lance describes from the manifest, and fails on a kind or a writer that it does not know. */
  private static List<IndexDescription> describe(Dataset dataset, IndexCriteria.Builder criteria) {
    try {
      return dataset.describeIndices(criteria.build());
    } catch (RuntimeException e) {
      return List.of();
    }
  }

  /** The kind is the name of the details' message, such as {@code BTreeIndexDetails}. */
  private static String kind(Index segment) {
    String type = details(segment).getTypeUrl().replaceAll(".*\\.|IndexDetails$", "");
    return type.isEmpty() ? StoredIndex.UNKNOWN : StoredIndex.method(type);
  }

  private static IndexPolicy.Writer writer(Index segment, long remapped) {
    // Lance has dated its indexes since 0.31.
    if (segment.createdAt().isEmpty()
        || segment.fragments().isEmpty()
        || segment.datasetVersion() <= remapped) {
      return IndexPolicy.Writer.UNKNOWN;
    }
    if (!kind(segment).equals("INVERTED")) {
      return IndexPolicy.Writer.SAME;
    }
    try {
      Message details = new Message(details(segment).getValue());
      Set<Integer> later = Sets.filter(details.fields(), number -> number > LAST_TEXT_FIELD);
      for (int field : later) {
        if (!LATER_TEXT_FIELDS.getOrDefault(field, List.of()).contains(details.varint(field))) {
          return IndexPolicy.Writer.UNKNOWN;
        }
      }
      return later.isEmpty() ? IndexPolicy.Writer.SAME : IndexPolicy.Writer.NEWER;
    } catch (MalformedFileException e) {
      return IndexPolicy.Writer.UNKNOWN;
    }
  }

  private static Any details(Index segment) {
    try {
      return Any.parseFrom(segment.indexDetails().orElse(new byte[0]));
    } catch (InvalidProtocolBufferException e) {
      return Any.getDefaultInstance();
    }
  }

  private static void askForPaths(
      Dataset dataset, List<Field> fields, List<String> parent, Map<Integer, List<String>> paths) {
    for (Field field : fields) {
      List<String> path =
          ImmutableList.<String>builder().addAll(parent).add(field.getName()).build();
      if (LanceText.isPassable(field.getName())) {
        for (IndexDescription index :
            describe(dataset, new IndexCriteria.Builder().forColumn(String.join(".", path)))) {
          index.getFieldIds().forEach(id -> paths.put(id, path));
        }
        if (field.getType() instanceof ArrowType.Struct) {
          askForPaths(dataset, field.getChildren(), path, paths);
        }
      }
    }
  }
}
