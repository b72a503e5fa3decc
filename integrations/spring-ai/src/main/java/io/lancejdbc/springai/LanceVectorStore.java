package io.lancejdbc.springai;

import io.lancejdbc.rag.Condition;
import io.lancejdbc.rag.EmbeddingTable;
import io.lancejdbc.rag.Weights;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntSupplier;
import java.util.function.ToDoubleFunction;
import javax.sql.DataSource;
import org.springframework.ai.document.Document;
import org.springframework.ai.document.DocumentMetadata;
import org.springframework.ai.embedding.EmbeddingModel;
import org.springframework.ai.embedding.EmbeddingOptions;
import org.springframework.ai.observation.conventions.VectorStoreSimilarityMetric;
import org.springframework.ai.vectorstore.AbstractVectorStoreBuilder;
import org.springframework.ai.vectorstore.SearchRequest;
import org.springframework.ai.vectorstore.filter.Filter;
import org.springframework.ai.vectorstore.observation.AbstractObservationVectorStore;
import org.springframework.ai.vectorstore.observation.VectorStoreObservationContext;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.util.Assert;

/**
 * Keeps documents in a Lance table. As a bean it creates the table at the start, and otherwise when
 * the first document is added.
 */
public class LanceVectorStore extends AbstractObservationVectorStore implements InitializingBean {
  static final String DEFAULT_TABLE = "vector_store";

  private final String tableName;
  private final EmbeddingTable table;
  private final IntSupplier dimensions;
  private final boolean hybrid;
  private final Weights weights;

  /** It is not final, so that Spring can put a proxy around it. */
  protected LanceVectorStore(Builder settings) {
    super(settings);
    tableName = settings.tableName;
    table = new EmbeddingTable(settings.dataSource, tableName);
    dimensions = settings.dimensions;
    hybrid = settings.hybrid;
    weights = settings.weights;
  }

  public static Builder builder(DataSource dataSource, EmbeddingModel embeddingModel) {
    return new Builder(dataSource, embeddingModel);
  }

  /** The settings of a store. */
  public static final class Builder extends AbstractVectorStoreBuilder<Builder> {
    private final DataSource dataSource;
    private String tableName = DEFAULT_TABLE;
    private IntSupplier dimensions;
    private boolean hybrid;
    private Weights weights = Weights.EQUAL;

    private Builder(DataSource dataSource, EmbeddingModel model) {
      super(model);
      Assert.notNull(dataSource, "The data source must not be null");
      this.dataSource = dataSource;
      dimensions = model::dimensions;
    }

    /** Names the table, perhaps as {@code schema.table}. */
    public Builder tableName(String name) {
      Assert.hasText(name, "The table's name must not be blank");
      tableName = name;
      return this;
    }

    /** Sets the length of the embeddings, which spares asking the model at the start. */
    public Builder dimensions(int length) {
      dimensions = () -> length;
      return this;
    }

    /** Makes every similarity search hybrid, also those of advisors. */
    public Builder hybrid(boolean always) {
      hybrid = always;
      return this;
    }

    /** Sets what ranks by meaning and by words are worth in a hybrid search. */
    public Builder weights(double vector, double text) {
      weights = new Weights(vector, text);
      return this;
    }

    @Override
    public LanceVectorStore build() {
      return new LanceVectorStore(this);
    }
  }

  @Override
  public void afterPropertiesSet() {
    table.declare(dimensions);
  }

  @Override
  public void doAdd(List<Document> documents) {
    if (documents.isEmpty()) {
      return;
    }
    List<float[]> embeddings =
        embeddingModel.embed(documents, EmbeddingOptions.builder().build(), batchingStrategy);
    List<EmbeddingTable.Entry> entries = new ArrayList<>();
    for (Document document : documents) {
      entries.add(
          new EmbeddingTable.Entry(
              document.getId(),
              document.getText(),
              document.getMetadata(),
              embeddings.get(entries.size())));
    }
    table.upsert(entries);
  }

  @Override
  public void doDelete(List<String> ids) {
    table.delete(Condition.idIn(ids));
  }

  @Override
  protected void doDelete(Filter.Expression filter) {
    table.delete(Filters.translate(filter));
  }

  @Override
  public List<Document> doSimilaritySearch(SearchRequest request) {
    if (hybrid) {
      return hybridSearch(request);
    }
    float[] query = embeddingModel.embed(request.getQuery());
    return documents(
        table.nearest(query, condition(request), request.getTopK()),
        EmbeddingTable.Match::cosine,
        request);
  }

  /** Searches by both the meaning and the words of a query. What leads both rankings scores 1. */
  public List<Document> hybridSearch(SearchRequest request) {
    float[] query = embeddingModel.embed(request.getQuery());
    return documents(
        table.hybrid(query, request.getQuery(), weights, condition(request), request.getTopK()),
        EmbeddingTable.Match::fused,
        request);
  }

  @Override
  public VectorStoreObservationContext.Builder createObservationContextBuilder(String operation) {
    return VectorStoreObservationContext.builder("lance", operation)
        .collectionName(tableName)
        .similarityMetric(VectorStoreSimilarityMetric.COSINE.value());
  }

  private static Condition condition(SearchRequest request) {
    Filter.Expression filter = request.getFilterExpression();
    return filter == null ? Condition.ALWAYS : Filters.translate(filter);
  }

  private static List<Document> documents(
      List<EmbeddingTable.Match> found,
      ToDoubleFunction<EmbeddingTable.Match> scoring,
      SearchRequest request) {
    double threshold = request.getSimilarityThreshold();
    List<Document> documents = new ArrayList<>();
    for (EmbeddingTable.Match match : found) {
      double score = scoring.applyAsDouble(match);
      if (score >= threshold || threshold == SearchRequest.SIMILARITY_THRESHOLD_ACCEPT_ALL) {
        EmbeddingTable.Entry entry = match.entry();
        documents.add(
            Document.builder()
                .id(entry.id())
                .text(Objects.requireNonNullElse(entry.text(), ""))
                .metadata(entry.metadata())
                .metadata(DocumentMetadata.DISTANCE.value(), 1 - match.cosine())
                .score(score)
                .build());
      }
    }
    return documents;
  }
}
