package io.lancejdbc.storage.server;

import com.google.common.collect.Range;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.storage.filter.FilterSplit;
import io.lancejdbc.storage.filter.FilterText;
import io.lancejdbc.storage.filter.IndexTrust;
import io.lancejdbc.storage.filter.ReadColumns;
import io.lancejdbc.storage.filter.Scale;
import io.lancejdbc.storage.filter.StoredPath;
import io.lancejdbc.storage.filter.ValueKey;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Renders conditions and values for a server, in the forms that Lance evaluates correctly. */
record ServerFilters(ServerTable table) {
  /** Returns a condition whose parameters are bound, or null unless all of it has a spelling. */
  @Nullable String whole(Expression condition) {
    FilterSplit split = split(Expressions.terms(condition, "and"), false);
    FilterText text = split.text();
    if (!split.residual().isEmpty()) {
      return null;
    }
    return text != null ? text.text() : String.valueOf(!split.impossible());
  }

  /** Returns a value as a literal of a column's stored type, or null if none reads back as it. */
  @Nullable String literal(int column, Constant value) {
    if (value.value() == null) {
      return "NULL";
    }
    StoredPath path = StoredPath.column(column, table.schema());
    // The order of floats has one place for both zeros, and for every NaN.
    boolean blurred = value.value() instanceof Double number && (number == 0 || number.isNaN());
    Scale scale = blurred ? null : Scale.of(path);
    Range<ValueKey> equal = scale == null ? null : scale.equalTo(value);
    return scale == null || equal == null || equal.isEmpty() || !scale.all().encloses(equal)
        ? null
        : scale.literal(equal.lowerEndpoint());
  }

  /** A server cannot switch indexes off, so the engine tests the columns that have a faulty one. */
  FilterSplit split(List<Expression> terms, boolean describing) {
    if (terms.isEmpty()) {
      return FilterSplit.none(terms);
    }
    IndexTrust trust = table.serverIndexes().trust();
    Map<Boolean, List<Expression>> misled =
        terms.stream()
            .collect(
                Collectors.partitioningBy(
                    term ->
                        new ReadColumns(List.of(term), table.schema())
                            .paths().stream().anyMatch(trust::misleads)));
    FilterSplit split =
        FilterSplit.maximal(
            Objects.requireNonNull(misled.get(false)),
            table.schema(),
            new IndexTrust(List.of()),
            describing);
    Set<Expression> pushed = new HashSet<>(split.pushed());
    FilterText text = split.text();
    return new FilterSplit(
        split.pushed(),
        terms.stream().filter(term -> !pushed.contains(term)).toList(),
        text != null && text.paths().stream().anyMatch(trust::covers) ? text.rechecked() : text,
        split.impossible());
  }
}
