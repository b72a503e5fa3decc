package io.lancejdbc.query;

import io.lancejdbc.query.RandomConditions.Link;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Typed queries that have one right answer, which is the same in DuckDB's dialect. The marks that
 * they hold for parameters are resolved by {@link Trial}.
 */
final class RandomQueries {
  /** A whole statement, and whether it fixes the order of its rows. */
  record Statement(String sql, boolean ordered) {}

  private enum Shape {
    FILTERED,
    PLAIN,
    GROUPED,
    ONE_ROW
  }

  private static final int MAX_COMPARED_ROWS = 1500;

  private final Choices choices;
  private final boolean large;
  private final RandomValues values;
  private final RandomConditions conditions;
  private final RandomSources sources;
  private final RandomAggregates aggregates;
  private final RandomGroups groups;
  private final List<Trial.Parameter> parameters = new ArrayList<>();

  RandomQueries(Choices choices, boolean large) {
    this.choices = choices;
    this.large = large;
    values = new RandomValues(this, choices);
    conditions = new RandomConditions(this, choices);
    sources = new RandomSources(this, choices);
    aggregates = new RandomAggregates(this, choices);
    groups = new RandomGroups(this, aggregates, choices);
  }

  RandomValues values() {
    return values;
  }

  RandomConditions conditions() {
    return conditions;
  }

  boolean isLarge() {
    return large;
  }

  List<Trial.Parameter> parameters() {
    return parameters;
  }

  String parameter(Kind kind, Object value) {
    parameters.add(new Trial.Parameter(value, kind.literal(value)));
    return Trial.parameterMark(parameters.size() - 1);
  }

  Statement statement() {
    String with = choices.sometimes(6, sources::with);
    List<Kind> kinds = choices.several(1, 4, () -> choices.pick(RandomTables.TYPICAL).kind());
    int depth = choices.pick(large ? List.of(0, 1, 1) : List.of(0, 1, 1, 1, 1, 2));
    Relation query = query(kinds, Scope.empty(depth));
    if (query.rows() > MAX_COMPARED_ROWS && !choices.oneIn(20)) {
      return new Statement(with + checksum(query), false);
    }
    return new Statement(with + query.sql(), query.identity().isEmpty());
  }

  /** Returns a query with columns of these kinds. An ordered one has no identity. */
  Relation query(List<Kind> kinds, Scope outer) {
    Scope scope = affordable(outer);
    return choices.part(
        () -> {
          Relation query =
              choices.oneIn(9)
                  ? setOperation(kinds, scope)
                  : select(kinds, scope, choices.oneIn(3) ? Shape.GROUPED : Shape.PLAIN);
          return !query.identity().isEmpty() && choices.oneIn(5) ? ordered(query) : query;
        });
  }

  /** Returns a subquery for EXISTS, which on the large tables is one that can become a join. */
  String rows(Scope scope) {
    List<Kind> kinds = List.of(Kind.INTEGER);
    return choices.part(
        () ->
            (large ? select(kinds, scope.nested(), Shape.FILTERED) : query(kinds, scope.nested()))
                .sql());
  }

  /** Returns a subquery of at most one row. */
  String scalar(Kind kind, Scope scope) {
    List<Kind> kinds = List.of(kind);
    return choices.part(
        () ->
            choices.oneIn(4)
                ? "("
                    + unordered(kinds, affordable(scope.nested())).sql()
                    + " ORDER BY 1"
                    + direction()
                    + " LIMIT 1)"
                : "(" + select(kinds, scope.nested(), Shape.ONE_ROW).sql() + ")");
  }

  String order(List<Term> keys) {
    return choices.part(
        () -> keys.stream().map(key -> key.sql() + direction()).collect(Collectors.joining(", ")));
  }

  /** A subquery that runs for each outer value would take minutes on the large tables. */
  private Scope affordable(Scope scope) {
    return large ? Scope.empty(scope.depth()) : scope;
  }

  private String direction() {
    return choices.pick("", "", "", " DESC", " NULLS FIRST", " DESC NULLS FIRST");
  }

  private Relation unordered(List<Kind> kinds, Scope scope) {
    Relation query = select(kinds, scope, Shape.PLAIN);
    return query.identity().isEmpty()
        ? query.withSql("SELECT * FROM (" + query.sql() + ") q")
        : query;
  }

  private Relation setOperation(List<Kind> kinds, Scope scope) {
    Scope inner = new Scope(List.of(), scope.outer(), scope.rows(), Math.max(0, scope.depth() - 1));
    Relation left = query(kinds, inner);
    Relation right = query(kinds, inner);
    String operator =
        choices.pick("UNION", "UNION", "INTERSECT", "EXCEPT", "EXCEPT") + choices.pick("", " ALL");
    List<Term> columns = new ArrayList<>();
    for (Term column : left.columns()) {
      columns.add(right.columns().get(columns.size()).key() ? column : column.repeated());
    }
    return new Relation(
        "(" + left.sql() + ") " + operator + " (" + right.sql() + ")",
        columns,
        left.rows() + right.rows());
  }

  private Relation select(List<Kind> kinds, Scope outer, Shape shape) {
    Relation from = choices.part(() -> sources.from(outer));
    Scope own = new Scope(from.columns(), List.of(), from.rows(), outer.depth());
    Optional<Link> link = choices.part(() -> correlation(outer, own));
    long rows = link.isEmpty() ? from.rows() : link.get().rightKey() ? 3 : from.rows();
    Scope scope =
        link.isEmpty()
            ? own
            : new Scope(
                from.columns(),
                affordable(outer).outer(),
                Math.max(from.rows(), outer.rows() * rows),
                outer.depth());
    List<String> filters = new ArrayList<>();
    link.ifPresent(each -> filters.add(each.sql()));
    filters.addAll(choices.several(0, 1, () -> conditions.condition(scope, 2)));
    String where = filters.isEmpty() ? "" : " WHERE " + String.join(" AND ", filters);
    Relation input =
        new Relation(" FROM " + from.sql() + where, from.columns(), from.identity(), rows);
    Relation source =
        switch (shape) {
          case FILTERED, PLAIN -> input;
          case GROUPED ->
              choices.part(() -> groups.group(input, kinds, scope, 3, link.isPresent()));
          case ONE_ROW ->
              choices.part(() -> groups.group(input, kinds, scope, 0, link.isPresent()));
        };
    // DuckDB loses the row of an empty correlated aggregate under DISTINCT.
    Shape output =
        shape == Shape.GROUPED && link.isPresent() && source.rows() == 1 ? Shape.ONE_ROW : shape;
    return choices.part(() -> project(kinds, source, scope.with(source.columns()), output));
  }

  private Optional<Link> correlation(Scope outer, Scope own) {
    if (outer.outer().isEmpty() || choices.oneIn(4)) {
      return Optional.empty();
    }
    List<Term> columns = own.terms().stream().filter(Term::isColumn).toList();
    return large || outer.rows() * own.rows() > RandomConditions.MAX_PAIRS || choices.oneIn(4)
        ? conditions.keyLink(outer.outer(), columns)
        : Optional.of(new Link(conditions.link(outer.with(outer.outer()), own), false, false));
  }

  private Relation project(List<Kind> kinds, Relation source, Scope scope, Shape shape) {
    boolean windowed = (shape == Shape.PLAIN || shape == Shape.GROUPED) && choices.oneIn(5);
    List<Kind> windowKinds =
        new ArrayList<>(kinds.subList(Math.max(0, kinds.size() - 2), kinds.size()));
    windowKinds.add(0, Kind.INTEGER);
    List<Term> windows =
        choices.part(
            () -> windowed ? aggregates.windows(windowKinds, scope, source.identity()) : List.of());
    List<Term> items = new ArrayList<>();
    for (Kind kind : kinds) {
      int fromEnd = kinds.size() - items.size();
      Term window = fromEnd < windows.size() ? windows.get(windows.size() - fromEnd) : null;
      items.add(
          choices.part(
              () ->
                  window != null && choices.below(4) > 0
                      ? window
                      : item(kind, scope, items.isEmpty())));
    }
    String qualify =
        choices.sometimes(
            3,
            () ->
                windowed
                    ? " QUALIFY " + windows.get(0).sql() + choices.pick(" = 1", " <= 2", " > 1")
                    : "");
    List<Term> columns = new ArrayList<>();
    List<String> list = new ArrayList<>();
    for (Term item : items) {
      list.add(item.sql() + " AS c" + columns.size());
      columns.add(new Term("c" + columns.size(), item.kind(), item.key()));
    }
    String body = String.join(", ", list) + source.sql() + qualify;
    int form = shape == Shape.FILTERED || shape == Shape.ONE_ROW ? 0 : choices.below(14);
    if (form >= 12 && shape == Shape.PLAIN && !windowed) {
      List<Term> keys = RandomSources.concat(List.of(values.term(scope)), source.identity());
      String on = form == 13 && choices.oneIn(2) ? "DISTINCT ON (" + keys.get(0).sql() + ") " : "";
      return limited(new Relation("SELECT " + on + body, columns, source.rows()), keys);
    }
    return new Relation(
        (form >= 10 ? "SELECT DISTINCT " : "SELECT ") + body, columns, source.rows());
  }

  /** The first column tends to be a key, by which a large query can be joined. */
  private Term item(Kind kind, Scope scope, boolean first) {
    List<Term> keys = RandomValues.ofKind(scope.terms(), kind).stream().filter(Term::key).toList();
    return first && !keys.isEmpty() && choices.below(large ? 8 : 2) > 0
        ? choices.pick(keys)
        : new Term(values.value(kind, scope), kind);
  }

  private Relation ordered(Relation query) {
    List<Term> keys = new ArrayList<>(query.columns());
    Collections.rotate(keys, choices.below(keys.size()));
    return limited(query, keys);
  }

  private Relation limited(Relation query, List<Term> keys) {
    String sql = query.sql() + " ORDER BY " + order(keys);
    long rows = query.rows();
    if (choices.below(4) > 0) {
      int limit =
          choices.pick(
              large
                  ? List.of(1, 3, 100, 1000, 30_000)
                  : List.of(1, 1, 2, 2, 3, 3, 3, 5, 5, 10, 10, 20, 20, 50, 0));
      sql += " LIMIT " + (choices.oneIn(5) ? parameter(Kind.INTEGER, limit) : limit);
      sql += choices.sometimes(3, () -> " OFFSET " + choices.pick("1", "2", large ? "9000" : "5"));
      rows = Math.max(1, Math.min(rows, limit));
    }
    return new Relation(sql, query.columns(), List.of(), rows);
  }

  /** Reduces many rows to one that depends on which values share a row. */
  private static String checksum(Relation query) {
    String code = "1";
    for (Term column : query.columns()) {
      code =
          "("
              + code
              + " + 3) * (coalesce("
              + column.kind().code(column.sql())
              + ", 1010) + 1013) % 65521";
    }
    return "SELECT count(*), sum(" + code + ") FROM (" + query.sql() + ") q";
  }
}
