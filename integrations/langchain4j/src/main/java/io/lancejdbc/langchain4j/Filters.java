package io.lancejdbc.langchain4j;

import static io.lancejdbc.rag.MetadataValue.named;

import dev.langchain4j.store.embedding.filter.Filter;
import dev.langchain4j.store.embedding.filter.comparison.ContainsString;
import dev.langchain4j.store.embedding.filter.comparison.IsEqualTo;
import dev.langchain4j.store.embedding.filter.comparison.IsGreaterThan;
import dev.langchain4j.store.embedding.filter.comparison.IsGreaterThanOrEqualTo;
import dev.langchain4j.store.embedding.filter.comparison.IsIn;
import dev.langchain4j.store.embedding.filter.comparison.IsLessThan;
import dev.langchain4j.store.embedding.filter.comparison.IsLessThanOrEqualTo;
import dev.langchain4j.store.embedding.filter.comparison.IsNotEqualTo;
import dev.langchain4j.store.embedding.filter.comparison.IsNotIn;
import dev.langchain4j.store.embedding.filter.logical.And;
import dev.langchain4j.store.embedding.filter.logical.Not;
import dev.langchain4j.store.embedding.filter.logical.Or;
import io.lancejdbc.rag.Condition;
import org.jspecify.annotations.Nullable;

/** Translates LangChain4j's filters of metadata. */
final class Filters {
  private Filters() {}

  static Condition translate(@Nullable Filter filter) {
    if (filter == null) {
      return Condition.ALWAYS;
    } else if (filter instanceof And and) {
      return translate(and.left()).and(translate(and.right()));
    } else if (filter instanceof Or or) {
      return translate(or.left()).or(translate(or.right()));
    } else if (filter instanceof Not not) {
      return translate(not.expression()).not();
    } else if (filter instanceof IsEqualTo test) {
      return named(test.key()).is(test.comparisonValue());
    } else if (filter instanceof IsNotEqualTo test) {
      return named(test.key()).is(test.comparisonValue()).not();
    } else if (filter instanceof IsIn test) {
      return named(test.key()).isIn(test.comparisonValues());
    } else if (filter instanceof IsNotIn test) {
      return named(test.key()).isIn(test.comparisonValues()).not();
    } else if (filter instanceof IsLessThan test) {
      return named(test.key()).isLessThan(test.comparisonValue());
    } else if (filter instanceof IsLessThanOrEqualTo test) {
      return named(test.key()).isAtMost(test.comparisonValue());
    } else if (filter instanceof IsGreaterThan test) {
      return named(test.key()).isGreaterThan(test.comparisonValue());
    } else if (filter instanceof IsGreaterThanOrEqualTo test) {
      return named(test.key()).isAtLeast(test.comparisonValue());
    } else if (filter instanceof ContainsString test) {
      return named(test.key()).contains(test.comparisonValue());
    }
    throw new UnsupportedOperationException("No SQL is known for " + filter.getClass().getName());
  }
}
