package io.lancejdbc.springai;

import io.micrometer.observation.ObservationRegistry;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.embedding.BatchingStrategy;
import org.springframework.ai.embedding.EmbeddingModel;
import org.springframework.ai.vectorstore.VectorStore;
import org.springframework.ai.vectorstore.observation.VectorStoreObservationConvention;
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

/** Gives a Spring Boot application a store in its data source, with its embedding model. */
@AutoConfiguration
@ConditionalOnClass(VectorStore.class)
@ConditionalOnProperty(
    name = "spring.ai.vectorstore.type",
    havingValue = "lance",
    matchIfMissing = true)
@EnableConfigurationProperties(LanceVectorStoreAutoConfiguration.Settings.class)
public final class LanceVectorStoreAutoConfiguration {
  /** The settings of {@link LanceVectorStore.Builder}. */
  @ConfigurationProperties("spring.ai.vectorstore.lance")
  public record Settings(
      @DefaultValue(LanceVectorStore.DEFAULT_TABLE) String tableName,
      @Nullable Integer dimensions,
      boolean hybrid,
      @DefaultValue("1") double vectorWeight,
      @DefaultValue("1") double textWeight) {}

  @Bean
  @ConditionalOnMissingBean(VectorStore.class)
  @DependsOnDatabaseInitialization
  LanceVectorStore lanceVectorStore(
      DataSource dataSource,
      EmbeddingModel model,
      Settings settings,
      ObjectProvider<BatchingStrategy> batching,
      ObjectProvider<ObservationRegistry> observations,
      ObjectProvider<VectorStoreObservationConvention> convention) {
    LanceVectorStore.Builder store =
        LanceVectorStore.builder(dataSource, model)
            .tableName(settings.tableName())
            .hybrid(settings.hybrid())
            .weights(settings.vectorWeight(), settings.textWeight());
    if (settings.dimensions() != null) {
      store.dimensions(settings.dimensions());
    }
    batching.ifUnique(store::batchingStrategy);
    observations.ifUnique(store::observationRegistry);
    convention.ifUnique(store::customObservationConvention);
    return store.build();
  }
}
