package io.lancejdbc.storage.sdk.version;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lancejdbc.format.proto.IndexDetails.TextDetails;
import io.lancejdbc.format.proto.IndexDetails.VectorDetails;
import io.lancejdbc.format.proto.Manifests.IndexEntry;
import io.lancejdbc.storage.index.StoredIndex;
import org.jspecify.annotations.Nullable;

/** Spells the details of an index's entry as Lance describes them, which the policy reads. */
final class IndexDetailsJson {
  private IndexDetailsJson() {}

  /** The kind is the name of the details' message, such as {@code BTreeIndexDetails}. */
  static String kind(IndexEntry entry) {
    String url = entry.getDetails().getTypeUrl();
    String type = url.substring(url.lastIndexOf('.') + 1).replace("IndexDetails", "");
    return type.isEmpty() ? StoredIndex.UNKNOWN : StoredIndex.method(type);
  }

  /** Returns null if the writer recorded too little. */
  static StoredIndex.@Nullable Settings of(VectorDetails vector) {
    ObjectNode details = JsonNodeFactory.instance.objectNode();
    details.put("metric_type", vector.getMetric().name());
    switch (vector.getCompressionCase()) {
      case PQ ->
          compression(details, vector.getPq())
              .put("num_sub_vectors", vector.getPq().getSubVectors());
      case SQ -> compression(details, vector.getSq());
      case RQ -> compression(details, vector.getRq());
      case FLAT -> {}
      case COMPRESSION_NOT_SET -> {
        return null;
      }
    }
    if (vector.hasGraph()) {
      details
          .putObject("hnsw")
          .put("max_connections", vector.getGraph().getLinks())
          .put("construction_ef", vector.getGraph().getConstructionBreadth());
    }
    ObjectNode hints = details.putObject("runtime_hints");
    vector.getHintsList().forEach(hint -> hints.put(hint.getKey(), hint.getValue()));
    return new StoredIndex.Settings(
        (vector.hasGraph() ? "IVF_HNSW_" : "IVF_") + vector.getCompressionCase().name(), details);
  }

  private static ObjectNode compression(ObjectNode details, VectorDetails.Codes codes) {
    return details.putObject("compression").put("num_bits", codes.getBits());
  }

  static JsonNode of(TextDetails text) {
    ObjectNode details = JsonNodeFactory.instance.objectNode();
    return !text.hasTokenizer()
        ? details
        : details
            .put("base_tokenizer", text.getTokenizer())
            .put("language", text.getLanguage().replace("\"", ""))
            .put("with_position", text.getPositions())
            .put("max_token_length", text.hasMaxTokenLength() ? text.getMaxTokenLength() : null)
            .put("lower_case", text.getLowerCase())
            .put("stem", text.getStem())
            .put("remove_stop_words", text.getRemoveStopWords())
            .put("ascii_folding", text.getAsciiFolding())
            .put("min_ngram_length", text.getMinNgramLength())
            .put("max_ngram_length", text.getMaxNgramLength())
            .put("prefix_only", text.getPrefixOnly());
  }
}
