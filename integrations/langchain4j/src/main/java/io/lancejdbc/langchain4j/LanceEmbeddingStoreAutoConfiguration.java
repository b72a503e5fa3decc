package io.lancejdbc.langchain4j;

import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.langchain4j.store.embedding.EmbeddingStore;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.context.annotation.Bean;

/** Gives a Spring Boot application a store in its data source. */
@AutoConfiguration
@ConditionalOnClass(EmbeddingStore.class)
@ConditionalOnProperty(name = "langchain4j.lance.enabled", matchIfMissing = true)
@EnableConfigurationProperties(LanceEmbeddingStoreAutoConfiguration.Settings.class)
public final class LanceEmbeddingStoreAutoConfiguration {
  /** The settings of {@link LanceEmbeddingStore.Builder}. */
  @ConfigurationProperties("langchain4j.lance")
  public record Settings(
      @DefaultValue(LanceEmbeddingStore.DEFAULT_TABLE) String table,
      @Nullable Integer dimension,
      boolean hybrid,
      @DefaultValue("1") double vectorWeight,
      @DefaultValue("1") double textWeight) {}

  @Bean
  @ConditionalOnMissingBean(EmbeddingStore.class)
  @DependsOnDatabaseInitialization
  LanceEmbeddingStore lanceEmbeddingStore(
      DataSource dataSource, ObjectProvider<EmbeddingModel> models, Settings settings) {
    LanceEmbeddingStore.Builder store =
        LanceEmbeddingStore.builder(dataSource)
            .table(settings.table())
            .hybrid(settings.hybrid())
            .weights(settings.vectorWeight(), settings.textWeight());
    if (settings.dimension() != null) {
      store.dimension(settings.dimension());
    } else {
      models.ifUnique(model -> store.dimension(model::dimension));
    }
    return store.build();
  }
}
