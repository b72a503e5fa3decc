package io.lancejdbc.springai;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.ai.document.Document;
import org.springframework.ai.embedding.EmbeddingModel;
import org.springframework.ai.test.vectorstore.BaseVectorStoreTests;
import org.springframework.ai.vectorstore.SearchRequest;
import org.springframework.ai.vectorstore.VectorStore;
import org.springframework.boot.Banner;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.support.TransactionTemplate;

/** Spring AI's published tests and some more, on the store that Spring Boot configures. */
@Tag("services")
class LanceVectorStoreTest extends BaseVectorStoreTests {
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

  @Override
  protected void executeTest(Consumer<VectorStore> test) {
    try (ConfigurableApplicationContext context = start()) {
      test.accept(context.getBean(VectorStore.class));
    }
  }

  private static List<String> ids(List<Document> documents) {
    return documents.stream().map(Document::getId).toList();
  }

  @Test
  void everyOperatorFilters() {
    Map<String, String> expected =
        Map.ofEntries(
            Map.entry("n == 1.0", "a"),
            Map.entry("n != 1", "bc"),
            Map.entry("n > 1", "b"),
            Map.entry("n >= 1 && n < 2.5", "a"),
            Map.entry("n <= 9", "ab"),
            Map.entry("n in [2.5, 7]", "b"),
            Map.entry("n nin [1]", "bc"),
            Map.entry("NOT(n == 1 || (ok == true))", "c"),
            Map.entry("tags == 'x'", "a"),
            Map.entry("tags in ['y', 'z']", "ab"),
            Map.entry("tags nin ['x']", "bc"),
            Map.entry("ok IS NULL", "ac"),
            Map.entry("ok IS NOT NULL", "b"),
            Map.entry("by.name == 'Ann'", "ac"),
            Map.entry("'the day' >= '2020-01-01'", "b"));
    executeTest(
        store -> {
          store.add(
              List.of(
                  new Document(
                      "a", "text", Map.of("n", 1, "tags", List.of("x", "y"), "by.name", "Ann")),
                  new Document(
                      "b",
                      "text",
                      Map.of(
                          "n", 2.5, "ok", true, "tags", "z", "the day", LocalDate.of(2024, 5, 1))),
                  new Document("c", "text", Map.of("n", "1", "by", Map.of("name", "Ann")))));
          expected.forEach(
              (filter, ids) -> {
                SearchRequest request =
                    SearchRequest.builder().query("text").filterExpression(filter).build();
                assertThat(String.join("", ids(store.similaritySearch(request))))
                    .as(filter)
                    .isEqualTo(ids);
              });
        });
  }

  @Test
  void scoresAreCosinesOrFusedRanks() {
    executeTest(
        store -> {
          store.add(
              List.of(new Document("a", "old", Map.of()), new Document("b", "ab ab c", Map.of())));
          store.add(List.of(new Document("a", "ba", Map.of())));
          SearchRequest request = SearchRequest.builder().query("ab").build();
          List<Document> near = store.similaritySearch(request);

          assertThat(near).extracting(Document::getText).containsExactly("ba", "ab ab c");
          assertThat(near.get(1).getScore()).isCloseTo(4 / Math.sqrt(26), within(1e-6));
          assertThat(near.get(1).getMetadata()).containsOnlyKeys("distance");
          assertThat(
                  ids(
                      store.similaritySearch(
                          SearchRequest.from(request).similarityThreshold(0.9).build())))
              .containsExactly("a");
          List<Document> fused = ((LanceVectorStore) store).hybridSearch(request);
          assertThat(ids(fused)).containsExactly("b", "a");
          assertThat(fused.get(1).getScore()).isCloseTo(0.5, within(1e-6));
        });
  }

  @Test
  void itJoinsATransactionOnAPoolOfOneAndOutlivesARestart() {
    try (ConfigurableApplicationContext context =
        start("spring.datasource.hikari.maximum-pool-size=1")) {
      VectorStore store = context.getBean(VectorStore.class);
      store.add(List.of(new Document("a", "kept", Map.of())));
      context
          .getBean(TransactionTemplate.class)
          .executeWithoutResult(
              status -> {
                store.delete(List.of("a"));
                store.add(List.of(new Document("b", "lost", Map.of())));
                assertThat(ids(store.similaritySearch("text"))).containsExactly("b");
                status.setRollbackOnly();
              });
    }
    try (ConfigurableApplicationContext context = start()) {
      assertThat(ids(context.getBean(VectorStore.class).similaritySearch("text")))
          .containsExactly("a");
      assertThat(context.getBean(JdbcTemplate.class).queryForList("SHOW INDEXES FROM vector_store"))
          .extracting(index -> index.get("column_name"))
          .containsExactlyInAnyOrder("embedding", "content");
    }
  }
}
