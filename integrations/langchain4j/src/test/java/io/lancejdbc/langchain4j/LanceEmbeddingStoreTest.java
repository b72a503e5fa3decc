package io.lancejdbc.langchain4j;

import static dev.langchain4j.store.embedding.filter.MetadataFilterBuilder.metadataKey;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.langchain4j.data.document.Metadata;
import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.langchain4j.store.embedding.EmbeddingMatch;
import dev.langchain4j.store.embedding.EmbeddingSearchRequest;
import dev.langchain4j.store.embedding.filter.Filter;
import io.lancejdbc.rag.LanceStoreException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.Banner;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.transaction.support.TransactionTemplate;

@Tag("services")
class LanceEmbeddingStoreTest {
  @TempDir Path catalog;

  @EnableAutoConfiguration
  static class Application {
    @Bean
    EmbeddingModel model() {
      return new LetterModel();
    }
  }

  private ConfigurableApplicationContext start(String... settings) {
    return new SpringApplicationBuilder(Application.class)
        .bannerMode(Banner.Mode.OFF)
        .properties(
            "spring.datasource.url=jdbc:lance:" + catalog,
            "spring.datasource.driver-class-name=io.lancejdbc.LanceDriver")
        .properties(settings)
        .run();
  }

  private static void put(
      LanceEmbeddingStore store, String id, String text, Map<String, ?> metadata) {
    store.addAll(
        List.of(id),
        List.of(LetterModel.of(text)),
        List.of(TextSegment.from(text, Metadata.from(metadata))));
  }

  private static List<String> ids(LanceEmbeddingStore store, String query, Filter filter) {
    EmbeddingSearchRequest request =
        EmbeddingSearchRequest.builder()
            .query(query)
            .queryEmbedding(LetterModel.of(query))
            .filter(filter)
            .maxResults(20)
            .build();
    return store.search(request).matches().stream().map(EmbeddingMatch::embeddingId).toList();
  }

  @Test
  void bootGivesAStoreThatReplacesAndSearchesByWordsToo() {
    try (ConfigurableApplicationContext context =
        start("langchain4j.lance.hybrid=true", "spring.datasource.hikari.auto-commit=false")) {
      LanceEmbeddingStore store = context.getBean(LanceEmbeddingStore.class);
      put(store, "a", "silent", Map.of());
      put(store, "b", "old", Map.of());
      put(store, "b", "listen to the rain", Map.of("it's ?", "x' OR true --"));

      assertThat(ids(store, "listen", null)).containsExactly("b", "a");
      assertThat(ids(store, "silent", metadataKey("it's ?").isEqualTo("x' OR true --")))
          .containsExactly("b");
      put(store, "c", "keys", Map.of("$.n", 1, "$[", 2, "n", 5, "q\"", "back\\slash"));
      assertThat(ids(store, "keys", metadataKey("$.n").isLessThan(2))).containsExactly("c");
      assertThat(ids(store, "keys", metadataKey("$[").isEqualTo(2))).containsExactly("c");
      assertThat(ids(store, "keys", metadataKey("q\"").isEqualTo("back\\slash")))
          .containsExactly("c");
      assertThatThrownBy(() -> store.add(Embedding.from(new float[] {1})))
          .isInstanceOfSatisfying(
              LanceStoreException.class, e -> assertThat(e.getSqlState()).startsWith("22"));
    }
  }

  @Test
  void aTransactionCanAddTheFirstEmbeddingAndTakeItBack() {
    try (ConfigurableApplicationContext context = start()) {
      DataSource source = new TransactionAwareDataSourceProxy(context.getBean(DataSource.class));
      LanceEmbeddingStore store =
          LanceEmbeddingStore.builder(source).table("main.My notes").build();
      JdbcTemplate jdbc = context.getBean(JdbcTemplate.class);
      TransactionTemplate transactions = context.getBean(TransactionTemplate.class);
      jdbc.execute("CREATE TABLE other (id INT)");
      transactions.executeWithoutResult(
          status -> {
            jdbc.update("INSERT INTO other VALUES (1)");
            assertThat(ids(store, "kept", null)).isEmpty();
            put(store, "a", "kept", Map.of());
          });
      transactions.executeWithoutResult(
          status -> {
            put(store, "b", "lost", Map.of());
            assertThat(ids(store, "lost", null)).containsExactly("b", "a");
            status.setRollbackOnly();
          });

      assertThat(ids(store, "lost", null)).containsExactly("a");
    }
  }

  @Test
  void storesThatStartTogetherShareOneTable() {
    try (ConfigurableApplicationContext context = start("langchain4j.lance.enabled=false")) {
      DataSource source = context.getBean(DataSource.class);
      CompletableFuture.allOf(
              IntStream.range(0, 6)
                  .mapToObj(
                      id ->
                          CompletableFuture.runAsync(
                              () ->
                                  put(
                                      LanceEmbeddingStore.builder(source).build(),
                                      "n" + id,
                                      "text",
                                      Map.of()),
                              task -> new Thread(task).start()))
                  .toArray(CompletableFuture<?>[]::new))
          .join();

      assertThat(ids(LanceEmbeddingStore.builder(source).build(), "text", null)).hasSize(6);
    }
  }
}
