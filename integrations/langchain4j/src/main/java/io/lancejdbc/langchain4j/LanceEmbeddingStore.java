package io.lancejdbc.langchain4j;

import static dev.langchain4j.internal.ValidationUtils.ensureNotBlank;
import static dev.langchain4j.internal.ValidationUtils.ensureNotEmpty;
import static dev.langchain4j.internal.ValidationUtils.ensureNotNull;
import static dev.langchain4j.internal.ValidationUtils.ensureTrue;

import dev.langchain4j.data.document.Metadata;
import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.store.embedding.EmbeddingMatch;
import dev.langchain4j.store.embedding.EmbeddingSearchRequest;
import dev.langchain4j.store.embedding.EmbeddingSearchResult;
import dev.langchain4j.store.embedding.EmbeddingStore;
import dev.langchain4j.store.embedding.RelevanceScore;
import dev.langchain4j.store.embedding.filter.Filter;
import io.lancejdbc.rag.Condition;
import io.lancejdbc.rag.EmbeddingTable;
import io.lancejdbc.rag.Weights;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntSupplier;
import java.util.function.ToDoubleFunction;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Keeps embeddings in a Lance table, which it creates when the first is added. */
public final class LanceEmbeddingStore implements EmbeddingStore<TextSegment> {
  static final String DEFAULT_TABLE = "embeddings";

  private final EmbeddingTable table;
  private final boolean hybrid;
  private final Weights weights;

  private LanceEmbeddingStore(Builder settings) {
    table = new EmbeddingTable(settings.dataSource, settings.table);
    hybrid = settings.hybrid;
    weights = settings.weights;
  }

  public static Builder builder(DataSource dataSource) {
    return new Builder(ensureNotNull(dataSource, "dataSource"));
  }

  /** The settings of a store. */
  public static final class Builder {
    private final DataSource dataSource;
    private String table = DEFAULT_TABLE;
    private @Nullable IntSupplier dimension;
    private boolean hybrid;
    private Weights weights = Weights.EQUAL;

    private Builder(DataSource dataSource) {
      this.dataSource = dataSource;
    }

    /** Names the table, perhaps as {@code schema.table}. */
    public Builder table(String name) {
      table = ensureNotBlank(name, "table");
      return this;
    }

    /** Has a missing table created at once, for embeddings of this length. */
    public Builder dimension(int length) {
      return dimension(() -> length);
    }

    Builder dimension(IntSupplier length) {
      dimension = length;
      return this;
    }

    /** Makes every search hybrid whose request has the text of its query. */
    public Builder hybrid(boolean always) {
      hybrid = always;
      return this;
    }

    /** Sets what ranks by meaning and by words are worth in a hybrid search. */
    public Builder weights(double vector, double text) {
      weights = new Weights(vector, text);
      return this;
    }

    public LanceEmbeddingStore build() {
      LanceEmbeddingStore store = new LanceEmbeddingStore(this);
      if (dimension != null) {
        store.table.declare(dimension);
      }
      return store;
    }
  }

  @Override
  public String add(Embedding embedding) {
    return add(embedding, null);
  }

  @Override
  public void add(String id, Embedding embedding) {
    addAll(Collections.singletonList(id), Collections.singletonList(embedding), null);
  }

  @Override
  public String add(Embedding embedding, @Nullable TextSegment segment) {
    return addAll(Collections.singletonList(embedding), segment == null ? null : List.of(segment))
        .get(0);
  }

  @Override
  public List<String> addAll(List<Embedding> embeddings) {
    return addAll(embeddings, null);
  }

  @Override
  public List<String> addAll(List<Embedding> embeddings, @Nullable List<TextSegment> segments) {
    List<String> ids = generateIds(ensureNotNull(embeddings, "embeddings").size());
    addAll(ids, embeddings, segments);
    return ids;
  }

  /** Adds embeddings, and replaces those that have the same ids. */
  @Override
  public void addAll(
      List<String> ids, List<Embedding> embeddings, @Nullable List<TextSegment> segments) {
    int count = ensureNotNull(embeddings, "embeddings").size();
    ensureTrue(ensureNotNull(ids, "ids").size() == count, "Give one id for each embedding");
    ensureTrue(segments == null || segments.size() == count, "Give one segment for each embedding");
    List<EmbeddingTable.Entry> entries = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      TextSegment segment = segments == null ? null : segments.get(i);
      entries.add(
          new EmbeddingTable.Entry(
              ensureNotBlank(ids.get(i), "id"),
              segment == null ? null : segment.text(),
              segment == null ? Map.of() : segment.metadata().toMap(),
              ensureNotNull(embeddings.get(i), "embedding").vector()));
    }
    table.upsert(entries);
  }

  @Override
  public void removeAll(Collection<String> ids) {
    table.delete(Condition.idIn(ensureNotEmpty(ids, "ids")));
  }

  @Override
  public void removeAll(Filter filter) {
    table.delete(Filters.translate(ensureNotNull(filter, "filter")));
  }

  @Override
  public void removeAll() {
    table.delete(Condition.ALWAYS);
  }

  @Override
  public EmbeddingSearchResult<TextSegment> search(EmbeddingSearchRequest request) {
    if (hybrid && request.query() != null) {
      return hybridSearch(request);
    }
    return result(
        table.nearest(
            request.queryEmbedding().vector(),
            Filters.translate(request.filter()),
            request.maxResults()),
        match -> RelevanceScore.fromCosineSimilarity(match.cosine()),
        request);
  }

  /** Searches by both the embedding and the text of a request. What leads both scores 1. */
  public EmbeddingSearchResult<TextSegment> hybridSearch(EmbeddingSearchRequest request) {
    return result(
        table.hybrid(
            request.queryEmbedding().vector(),
            ensureNotNull(request.query(), "query"),
            weights,
            Filters.translate(request.filter()),
            request.maxResults()),
        EmbeddingTable.Match::fused,
        request);
  }

  private static EmbeddingSearchResult<TextSegment> result(
      List<EmbeddingTable.Match> found,
      ToDoubleFunction<EmbeddingTable.Match> scoring,
      EmbeddingSearchRequest request) {
    List<EmbeddingMatch<TextSegment>> matches = new ArrayList<>();
    for (EmbeddingTable.Match match : found) {
      double score = Math.max(0, Math.min(1, scoring.applyAsDouble(match)));
      EmbeddingTable.Entry entry = match.entry();
      if (score >= request.minScore()) {
        matches.add(
            new EmbeddingMatch<>(
                score, entry.id(), Embedding.from(entry.embedding()), segment(entry)));
      }
    }
    return new EmbeddingSearchResult<>(matches);
  }

  /** Another program may have stored what LangChain4j lacks: a blank text, a boolean or a list. */
  private static @Nullable TextSegment segment(EmbeddingTable.Entry entry) {
    String text = Objects.requireNonNullElse(entry.text(), "");
    Map<String, Object> values = entry.metadata();
    values.replaceAll(
        (key, value) ->
            value instanceof Integer || value instanceof Long || value instanceof Double
                ? value
                : value.toString());
    return text.isBlank() ? null : TextSegment.from(text, Metadata.from(values));
  }
}
