package io.lancejdbc.langchain4j;

import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.langchain4j.store.embedding.EmbeddingStore;
import dev.langchain4j.store.embedding.EmbeddingStoreWithRemovalIT;
import io.lancejdbc.LanceDataSource;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

@Tag("services")
class PublishedRemovalTest extends EmbeddingStoreWithRemovalIT {
  @TempDir Path catalog;

  @Override
  protected EmbeddingStore<TextSegment> embeddingStore() {
    LanceDataSource source = new LanceDataSource();
    source.setUrl("jdbc:lance:" + catalog);
    return LanceEmbeddingStore.builder(source).build();
  }

  @Override
  protected EmbeddingModel embeddingModel() {
    return new LetterModel();
  }
}
