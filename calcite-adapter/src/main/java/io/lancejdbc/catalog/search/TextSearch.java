package io.lancejdbc.catalog.search;

import io.lancejdbc.catalog.TableLocation;
import io.lancejdbc.catalog.client.DataAccess;
import io.lancejdbc.catalog.client.TableService;
import io.lancejdbc.catalog.scan.Derived;
import io.lancejdbc.catalog.scan.IndexState;
import io.lancejdbc.catalog.scan.SearchableTable;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.ExpressionText;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.operator.ProjectNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.SqlText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One search for words. Lance answers wrongly for rows that no index covers, so those are searched
 * in a {@link TextCopy}: with the whole table if that is small, so that the scores are right too.
 */
final class TextSearch {
  /** A table with an index is indexed anew for each version only while that goes unnoticed. */
  private static final long MOST_REINDEXED_ROWS = 20_000;

  private static final Pattern PLAIN_NAME = Pattern.compile("[\\p{IsAlphabetic}\\p{N}_]+");

  private final SearchScope scope;
  private final TextRequest request;

  /** For each column the indexes over it, among which Lance chooses. */
  private final List<List<IndexState>> indexes;

  private final List<Tokenizer> tokenizers;

  private record CopyKey(List<Expression> columns, List<Tokenizer> tokenizers, boolean whole) {}

  TextSearch(SearchScope scope, TextRequest request) {
    this.scope = scope;
    this.request = request;
    indexes =
        request.columns().stream()
            .map(column -> scope.indexesOn(column, IndexState::isText))
            .toList();
    tokenizers =
        indexes.stream()
            .map(own -> own.isEmpty() ? Tokenizer.DEFAULT : Tokenizer.of(own.get(0)))
            .toList();
  }

  /** Returns the words of a plan that tell how the rows are found. */
  String describe() {
    return !asksServer() && (!hasIndexes() || (!unindexed().isEmpty() && isSmall()))
        ? "text_index=temporary"
        : all()
            .map(index -> SqlText.name(index.name()))
            .collect(Collectors.joining(",", "text_index=", ""));
  }

  /** Returns the best hits among the rows that pass a filter, best first. */
  List<Hit> hits(@Nullable Expression filter, long count) {
    if (count == 0 || request.text().isBlank() || scope.table().rowCount() == 0) {
      return List.of();
    }
    Expression bound = filter == null ? null : Evaluators.bind(filter, scope.context());
    ServerSearch server = scope.server();
    if (server != null && asksServer()) {
      return server.anyWord(
          request.text(), indexes.stream().map(own -> own.get(0)).toList(), bound, count);
    }
    if (server != null && !(isSmall() && DataAccess.hasLibrary())) {
      throw TableService.refusal(
          "search the text of table " + scope.table().location(),
          "a server finds only any of some words, in columns that have an INVERTED index");
    }
    List<Integer> unindexed = unindexed();
    if (hasIndexes() && unindexed.isEmpty()) {
      return Hit.best(stored(bound, count), count);
    }
    if (isSmall()) {
      return Hit.best(copied(copy(null), bound, count), count);
    }
    if (!hasIndexes() || all().anyMatch(index -> index.unindexedRows() > TextCopy.MOST_ROWS)) {
      throw tooLarge();
    }
    TextCopy rest = copy(unindexed);
    Set<Long> copied = rest.keys();
    List<Hit> hits =
        new ArrayList<>(
            stored(bound, com.google.common.math.LongMath.saturatedAdd(count, copied.size())));
    hits.removeIf(hit -> copied.contains(hit.key()));
    hits.addAll(copied(rest, bound, count));
    scope
        .warnings()
        .accept(
            "Table "
                + scope.table().location()
                + " has "
                + copied.size()
                + " rows outside its text index, whose scores are only estimates; run OPTIMIZE "
                + scope.table().location());
    return Hit.best(hits, count);
  }

  /** A copy gives exact scores where an index lags, if Lance's library is here to make one. */
  private boolean asksServer() {
    return scope.server() != null
        && request.match() == TextRequest.Match.ANY_WORD
        && request.fuzziness() == 0
        && !scope.hasColumn(TextIndex.SCORE)
        && indexes.stream().noneMatch(List::isEmpty)
        && (all().allMatch(index -> index.unindexedRows() == 0)
            || scope.table().rowCount() > MOST_REINDEXED_ROWS
            || !DataAccess.hasLibrary());
  }

  private boolean isSmall() {
    return scope.table().rowCount() <= (hasIndexes() ? MOST_REINDEXED_ROWS : TextCopy.MOST_ROWS);
  }

  private Stream<IndexState> all() {
    return indexes.stream().flatMap(List::stream);
  }

  private boolean hasIndexes() {
    return scope.stored() != null
        && !scope.hasColumn(TextIndex.SCORE)
        && indexes.stream().noneMatch(List::isEmpty)
        && all().noneMatch(this::lacksPositions);
  }

  private boolean lacksPositions(IndexState index) {
    return request.match() == TextRequest.Match.PHRASE && !Tokenizer.of(index).positions();
  }

  private List<Integer> unindexed() {
    return all().flatMap(index -> index.unindexedFragments().stream()).distinct().toList();
  }

  private List<Hit> stored(@Nullable Expression filter, long count) {
    SearchableTable table = Objects.requireNonNull(scope.stored());
    List<String> names = indexes.stream().map(own -> name(own.get(0).path())).toList();
    TextIndex index = new TextIndex(scope, table, names, tokenizers);
    SearchableTable.Prefilter prefilter = table.split(filter, scope.pushdown());
    if (prefilter.residual().isEmpty()) {
      List<Hit> hits = index.search(request, prefilter, count);
      if (allExist(hits)) {
        return hits;
      }
    }
    return passing(scope, index.search(request, prefilter, TextIndex.ALL), filter);
  }

  /** Under any spelling but its own choice, Lance overlooks a column's text index and scans. */
  static String name(List<String> path) {
    return path.stream()
        .map(name -> PLAIN_NAME.matcher(name).matches() ? name : "`" + name + "`")
        .collect(Collectors.joining("."));
  }

  /** With stable row ids, an index still gives the deleted rows that a compaction has removed. */
  private boolean allExist(List<Hit> hits) {
    return scope.key() == scope.address()
        || hits.isEmpty()
        || passing(scope, hits, Hit.among(scope, hits)).size() == hits.size();
  }

  private List<Hit> copied(TextCopy copy, @Nullable Expression filter, long count) {
    List<Hit> hits =
        copy.original(
            copy.index(scope)
                .search(
                    request,
                    SearchableTable.Prefilter.NONE,
                    filter == null ? count : TextIndex.ALL));
    return filter == null ? hits : passing(scope, hits, filter);
  }

  static List<Hit> passing(SearchScope scope, List<Hit> hits, @Nullable Expression filter) {
    if (hits.isEmpty()) {
      return hits;
    }
    long[] keys = hits.stream().mapToLong(Hit::key).sorted().toArray();
    BitSet passes = new BitSet();
    Streams.drain(
        scope.context(),
        scope.scan(List.of(scope.key()), filter, null).open(scope.context()),
        batch -> {
          long[] found = batch.column(0).longs().values();
          for (int row = 0; row < batch.size(); row++) {
            int position = Arrays.binarySearch(keys, found[row]);
            if (position >= 0) {
              passes.set(position);
            }
          }
        });
    return hits.stream().filter(hit -> passes.get(Arrays.binarySearch(keys, hit.key()))).toList();
  }

  /** Returns a copy of some fragments or of all, which lasts as long as the rows are unchanged. */
  private TextCopy copy(@Nullable List<Integer> fragments) {
    List<Tokenizer> positional = tokenizers.stream().map(Tokenizer::withPositions).toList();
    CopyKey key = new CopyKey(request.columns(), positional, fragments == null);
    Supplier<TextCopy> make =
        () -> TextCopy.of(scope, texts(fragments), positional, this::tooLarge);
    SearchableTable stored = scope.stored();
    return stored != null
        ? stored.derived(key, TextCopy.class, make)
        : scope
            .context()
            .shared(scope.table(), Derived.class, Derived::new)
            .get(key, TextCopy.class, make);
  }

  private PlanNode texts(@Nullable List<Integer> fragments) {
    BitSet read = new BitSet();
    read.set(scope.key());
    request.columns().forEach(column -> read.or(Expressions.columns(column)));
    List<Integer> layout = read.stream().boxed().toList();
    List<Expression> values = new ArrayList<>(List.of(scope.column(scope.key())));
    for (Expression column : request.columns()) {
      values.add(
          column.type().isList()
              ? Functions.call("array_to_string", column, Constant.of(" "))
              : column);
    }
    values.replaceAll(value -> Expressions.mapColumns(value, layout::indexOf));
    Expression filter = null;
    if (fragments != null) {
      List<Expression> among = new ArrayList<>(List.of(scope.column(scope.address() + 1)));
      fragments.forEach(fragment -> among.add(Constant.of(fragment)));
      filter = Functions.call("in", among);
    }
    return new ProjectNode(scope.scan(layout, filter, null), values);
  }

  private QueryException tooLarge() {
    TableLocation table = scope.table().location();
    String problem = "Table " + table + " has too much text that no index covers; ";
    for (int i = 0; i < indexes.size(); i++) {
      String create =
          "CREATE INDEX ON "
              + table
              + " USING INVERTED ("
              + ExpressionText.of(request.columns().get(i))
              + ")";
      if (indexes.get(i).isEmpty()) {
        return SqlState.NOT_READY.error(problem + "run " + create);
      }
      for (IndexState index : indexes.get(i)) {
        if (lacksPositions(index)) {
          String name = SqlText.name(index.name());
          return SqlState.NOT_READY.error(
              "Index "
                  + name
                  + " keeps no positions, which a phrase needs; run DROP INDEX "
                  + name
                  + " ON "
                  + table
                  + " and "
                  + create);
        }
      }
    }
    if (scope.stored() == null) {
      return SqlState.REFUSED_IN_TRANSACTION.error(
          "Table "
              + table
              + " is too large for a text search over uncommitted changes; COMMIT first");
    }
    return SqlState.NOT_READY.error(
        problem
            + (scope.hasColumn(TextIndex.SCORE)
                ? "Lance uses none while a column is named _score"
                : "run OPTIMIZE " + table));
  }
}
