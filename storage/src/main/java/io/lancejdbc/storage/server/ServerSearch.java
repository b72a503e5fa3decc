package io.lancejdbc.storage.server;

import com.google.common.collect.ImmutableSet;
import com.google.common.primitives.Floats;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.operator.ProjectNode;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.VersionMemo;
import io.lancejdbc.storage.filter.LanceText;
import io.lancejdbc.storage.filter.StoredPath;
import io.lancejdbc.storage.index.IndexDeclaration;
import io.lancejdbc.storage.index.IndexKind;
import io.lancejdbc.storage.index.IndexOptions;
import io.lancejdbc.storage.index.IndexState;
import io.lancejdbc.storage.index.Metric;
import io.lancejdbc.storage.index.Tokenizer;
import io.lancejdbc.storage.search.BuriedWords;
import io.lancejdbc.storage.search.FoundRows;
import io.lancejdbc.storage.search.Hit;
import io.lancejdbc.storage.search.IndexAccess;
import io.lancejdbc.storage.search.NearestRequest;
import io.lancejdbc.storage.search.NearestSearch;
import io.lancejdbc.storage.search.SearchScope;
import io.lancejdbc.storage.search.TextAnalyzer;
import io.lancejdbc.storage.search.TextQuery;
import io.lancejdbc.storage.search.TextRequest;
import io.lancejdbc.storage.search.TextSearch;
import io.lancejdbc.storage.search.TrainingVectors;
import io.lancejdbc.storage.search.VectorProbe;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.lance.namespace.model.CreateTableIndexRequest;
import org.lance.namespace.model.DropTableIndexRequest;
import org.lance.namespace.model.QueryTableRequest;
import org.lance.namespace.model.QueryTableRequestFullTextQuery;
import org.lance.namespace.model.QueryTableRequestVector;
import org.lance.namespace.model.StringFtsQuery;

/** Changes and searches indexes through a server, which gives the ids of the rows that it finds. */
record ServerSearch(ServerTable table) implements IndexAccess {
  /** Further rows are asked for, so that those which single precision ranks too low are there. */
  private static final int SPARE_ROWS = 16;

  private static final int MAX_ROWS = 5_000;
  private static final String RUN = "[\\p{Han}\\p{Hiragana}\\p{Katakana}\\p{Hangul}\\p{Bopomofo}]";
  private static final double ROUNDING = 1e-3;
  private static final Set<String> SENT_OPTIONS =
      ImmutableSet.<String>builder()
          .add("metric", "with_position")
          .addAll(Tokenizer.WORD_OPTIONS)
          .build();

  @Override
  public List<IndexState> indexes() {
    return table.serverIndexes().states();
  }

  @Override
  public @Nullable List<String> path(Expression column) {
    return StoredPath.indexableNames(column, table.schema());
  }

  @Override
  public boolean isCurrent() {
    return true;
  }

  @Override
  public boolean usesRowIds() {
    return true;
  }

  @Override
  public VersionMemo memo() {
    return table.derived(VersionMemo.class, VersionMemo.class, VersionMemo::new);
  }

  @Override
  public ServerTable only(long[] keys) {
    return table.only(keys);
  }

  @Override
  public void create(IndexDeclaration index, SearchScope scope) {
    IndexKind kind = index.kind();
    IndexOptions options = index.readOptions();
    if (kind.isVector() && TrainingVectors.measure(scope, index).trained() == 0) {
      throw SqlState.NOT_READY.error(
          "A server builds a vector index from the vectors that are there, and table "
              + table.location()
              + " has none; insert the rows first");
    }
    for (String option : index.options().keySet()) {
      if (!SENT_OPTIONS.contains(option)) {
        throw TableService.refusal(
            "create index " + SqlText.name(index.name()),
            "the namespace API has no option " + option + "; leave it out");
      }
    }
    TableService service = table.service();
    CreateTableIndexRequest request =
        new CreateTableIndexRequest()
            .id(service.id())
            .name(index.name())
            .column(LanceText.indexedPath(index.path()))
            .indexType(kind == IndexKind.INVERTED ? "FTS" : kind.name());
    if (kind.isVector()) {
      request.distanceType(options.metric().name().toLowerCase(Locale.ROOT));
    } else if (kind == IndexKind.INVERTED) {
      Tokenizer tokenizer = Tokenizer.of(options);
      request
          .withPosition(tokenizer.positions())
          .baseTokenizer(tokenizer.base())
          .language(tokenizer.language())
          .maxTokenLength(tokenizer.settings().path("max_token_length").asInt())
          .lowerCase(tokenizer.flag("lower_case"))
          .stem(tokenizer.flag("stem"))
          .removeStopWords(tokenizer.flag("remove_stop_words"))
          .asciiFolding(tokenizer.flag("ascii_folding"));
    }
    service.change(
        "index",
        client ->
            kind.isVector()
                ? client.createTableIndex(request)
                : client.createTableScalarIndex(request));
  }

  @Override
  public void drop(String name, SearchScope scope) {
    TableService service = table.service();
    service.change(
        "drop an index of",
        client ->
            client.dropTableIndex(
                new DropTableIndexRequest().id(service.id()).indexName(name), name));
  }

  @Override
  public long @Nullable [] narrow(
      SearchScope scope,
      NearestRequest request,
      float[] key,
      @Nullable Expression filter,
      long count) {
    List<String> path = StoredPath.indexableNames(request.vector(), table.schema());
    String prefilter = filter == null ? null : table.filters().whole(filter);
    if (path == null
        || count > MAX_ROWS
        || scope.pushdown() == PushdownMode.NEVER
        || scope.hasColumn(VectorProbe.SCORE)
        || (filter != null && prefilter == null)) {
      return null;
    }
    int asked = 2 * (int) count + SPARE_ROWS;
    VectorProbe probe = VectorProbe.of(scope, request);
    // An index misses many of the few rows that a narrow filter leaves.
    boolean indexed =
        probe != null
            && count <= table.rowCount() / NearestSearch.ROWS_PER_CANDIDATE
            && (prefilter == null || table.countWhere(prefilter) > NearestSearch.FEW_ROWS);
    QueryTableRequest search =
        vector(path, key, asked)
            .filter(prefilter)
            .distanceType(request.metric().name().toLowerCase(Locale.ROOT))
            .bypassVectorIndex(!indexed);
    if (probe != null && indexed) {
      search
          .nprobes(probe.probes())
          .refineFactor(probe.refinement(asked).orElse(null))
          .ef(probe.ef(asked).orElse(null));
    }
    List<Hit> hits =
        Hit.of(table.search(search, VectorProbe.SCORE)).stream()
            .filter(hit -> Double.isFinite(hit.score()))
            .sorted(Comparator.comparingDouble(Hit::score))
            .toList();
    if (count == 0 || hits.size() < count) {
      return null;
    }
    double last = hits.get((int) count - 1).score();
    double slack =
        ROUNDING * Math.max(Math.abs(last), request.metric() == Metric.L2 ? 0 : ROUNDING);
    // If the last row found ties with the last one wanted, so may others that were not found.
    boolean complete = indexed || hits.size() < asked || hits.get(asked - 1).score() > last + slack;
    return complete ? Hit.keys(hits) : null;
  }

  /** The SDK's server does not tell an index's metric, but uses it when none is named. */
  @Override
  public Metric metric(IndexState index, Expression column, SearchScope scope) {
    Metric recorded = Metric.of(index);
    if (recorded != null) {
      return recorded;
    }
    return table.derived(
        List.of(Metric.class, index.name()),
        Metric.class,
        () -> {
          float[] key = new float[column.type().precision()];
          List<Double> query = new ArrayList<>();
          for (int i = 0; i < key.length; i++) {
            key[i] = 2 + i % 3;
            query.add((double) key[i]);
          }
          List<Hit> hits =
              Hit.of(table.search(vector(index.path(), key, 1).refineFactor(1), VectorProbe.SCORE));
          if (hits.isEmpty()) {
            return Metric.L2;
          }
          List<Integer> read = Expressions.columns(column).stream().boxed().toList();
          Expression point = new Constant(query, column.type());
          List<Metric> metrics = List.of(Metric.values());
          List<Expression> distances =
              metrics.stream()
                  .<Expression>map(
                      metric ->
                          metric.between(Expressions.mapColumns(column, read::indexOf), point))
                  .toList();
          Batch row =
              scope
                  .collect(
                      new ProjectNode(
                          scope.over(table.only(Hit.keys(hits))).scan(read, null, null), distances))
                  .get(0);
          return Collections.min(
              metrics,
              Comparator.comparingDouble(
                  metric -> {
                    double distance =
                        row.column(metrics.indexOf(metric)).get(0) instanceof Double value
                            ? value
                            : Double.NaN;
                    return Math.abs(
                        (metric == Metric.L2 ? distance * distance : distance)
                            - hits.get(0).score());
                  }));
        });
  }

  private QueryTableRequest vector(List<String> path, float[] key, int count) {
    return table
        .request()
        .k(count)
        .vectorColumn(LanceText.indexedPath(path))
        .vector(new QueryTableRequestVector().singleVector(Floats.asList(key)).multiVector(null));
  }

  /** A server finds only any of some words. */
  @Override
  public boolean servesWords(TextRequest request, List<IndexState> indexes) {
    return request.match() == TextRequest.Match.ANY_WORD && request.fuzziness() == 0;
  }

  @Override
  public @Nullable List<Hit> words(
      SearchScope scope,
      List<IndexState> indexes,
      TextQuery query,
      @Nullable Expression filter,
      long count) {
    if (IntStream.range(0, indexes.size())
        .anyMatch(column -> mayMiss(scope, indexes.get(column), query, column))) {
      return null;
    }
    String text = query.request().text();
    String prefilter =
        filter == null || scope.pushdown() == PushdownMode.NEVER
            ? null
            : table.filters().whole(filter);
    Expression residual = prefilter == null ? filter : null;
    boolean covered = indexes.stream().allMatch(index -> index.unindexedRows() == 0);
    if (covered && indexes.size() == 1 && residual == null) {
      List<Hit> best = words(text, indexes.get(0), prefilter, count);
      if (passing(scope, best, null).size() == best.size()) {
        return Hit.best(best, count);
      }
    }
    List<Hit> all = new ArrayList<>();
    indexes.forEach(index -> all.addAll(words(text, index, prefilter, Long.MAX_VALUE)));
    return Hit.best(passing(scope, Hit.summed(all), residual), count);
  }

  /**
   * Tells whether a word may be buried in a run. The server sends only the texts that have runs.
   */
  private boolean mayMiss(SearchScope scope, IndexState index, TextQuery query, int column) {
    TextAnalyzer analyzer = query.analyzers().get(column);
    Supplier<BuriedWords> read =
        () -> {
          String path = LanceText.path(index.path());
          QueryTableRequest request =
              table.request().k(MAX_ROWS).filter("regexp_match(" + path + ", '" + RUN + "')");
          List<Batch> rows =
              table
                  .query(
                      request, List.of(LanceText.indexedPath(index.path())), scope.cancellation())
                  .rows(List.of(new StoredPath(index.path(), DataType.VARCHAR, null)));
          FoundRows texts = new FoundRows(List.of(DataType.VARCHAR), rows);
          return texts.count() < MAX_ROWS
              ? BuriedWords.in(texts, analyzer, scope.context())
              : BuriedWords.any();
        };
    return analyzer.splitsRuns()
        && memo()
            .get(List.of(BuriedWords.class, index.name()), BuriedWords.class, read)
            .affect(query, column);
  }

  /** Sends plain words, as the SDK's server answers a structured query with a scan. */
  private List<Hit> words(String text, IndexState index, @Nullable String prefilter, long count) {
    StringFtsQuery words =
        new StringFtsQuery().query(text).columns(List.of(LanceText.indexedPath(index.path())));
    int max = (int) Math.min(Integer.MAX_VALUE, Math.min(count, table.rowCount()));
    return Hit.of(
        table.search(
            table
                .request()
                .k(max)
                .filter(prefilter)
                .fullTextQuery(new QueryTableRequestFullTextQuery().stringQuery(words)),
            TextSearch.SCORE));
  }

  /** With stable row ids, an index also gives deleted rows, which do not pass. */
  private List<Hit> passing(SearchScope scope, List<Hit> hits, @Nullable Expression filter) {
    return Hit.passing(scope.over(table.only(Hit.keys(hits))), hits, filter);
  }
}
