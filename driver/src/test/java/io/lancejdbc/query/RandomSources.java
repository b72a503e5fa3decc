package io.lancejdbc.query;

import io.lancejdbc.query.RandomConditions.Link;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** FROM clauses, and the WITH queries that they may name. */
final class RandomSources {
  private static final List<String> JOINS =
      List.of("INNER", "INNER", "INNER", "LEFT", "LEFT", "RIGHT", "FULL", "SEMI", "ANTI");

  private final RandomQueries queries;
  private final Choices choices;
  private final List<Relation> named = new ArrayList<>();
  private int aliases;

  RandomSources(RandomQueries queries, Choices choices) {
    this.queries = queries;
    this.choices = choices;
  }

  /** Returns a WITH clause, whose queries later items of FROM are likely to read. */
  String with() {
    boolean recursive = choices.oneIn(8);
    return (recursive ? "WITH RECURSIVE " : "WITH ")
        + String.join(", ", choices.several(1, 2, () -> namedQuery(recursive)))
        + " ";
  }

  Relation from(Scope scope) {
    int joins = Math.min(scope.depth() + 1, choices.pick(List.of(0, 0, 0, 0, 1, 1, 1, 2, 3)));
    Relation from = item(scope, aliases == 0 || choices.oneIn(2));
    for (int i = 0; i < joins; i++) {
      Relation left = from;
      boolean only = joins == 1;
      from = choices.part(() -> join(left, scope, only));
    }
    return from;
  }

  private String namedQuery(boolean recursive) {
    String name = "w" + named.size();
    Relation query = recursive ? recursion(name) : derived(Scope.empty(choices.below(2)));
    named.add(query.withSql(name));
    return name + "(" + Term.list(query.columns()) + ") AS (" + query.sql() + ")";
  }

  private Relation recursion(String name) {
    String sql =
        "SELECT id, a FROM t8 UNION%s SELECT n.id + 3, e.a FROM %s n JOIN t14 e ON e.id = n.%s WHERE n.id < 12"
            .formatted(choices.pick("", " ALL"), name, choices.pick("id", "a"));
    return new Relation(
        sql, List.of(new Term("id", Kind.INTEGER), new Term("a", Kind.INTEGER)), 40);
  }

  /** Returns a query whose columns are named as a table's are, so that USING can join them. */
  private Relation derived(Scope scope) {
    List<Term> names =
        Stream.concat(
                Stream.of(new Term("id", Kind.INTEGER, true)),
                choices.several(1, 3, () -> choices.pick(RandomTables.TYPICAL)).stream())
            .distinct()
            .toList();
    Relation query = queries.query(names.stream().map(Term::kind).toList(), scope);
    List<Term> columns = new ArrayList<>();
    for (Term column : query.columns()) {
      columns.add(new Term(names.get(columns.size()).sql(), column.kind(), column.key()));
    }
    return new Relation(query.sql(), columns, query.rows());
  }

  private Relation item(Scope scope, boolean mayBeLarge) {
    return choices.part(
        () -> {
          int form = choices.below(10);
          if (form >= 8 && scope.depth() > 0) {
            return aliased(derived(Scope.empty(scope.depth() - 1)));
          }
          List<Relation> tables = scope.rows() > 1 ? RandomTables.TINY : RandomTables.SMALL;
          if (form >= 3 && !named.isEmpty()) {
            tables = named;
          } else if (mayBeLarge && queries.isLarge()) {
            tables = RandomTables.LARGE;
          } else if (choices.oneIn(3)) {
            tables = RandomTables.SMALL;
          }
          Relation table = choices.pick(tables);
          String alias = "r" + aliases++;
          return table.as(alias).withSql(table.sql() + " " + alias);
        });
  }

  private Relation aliased(Relation query) {
    String alias = "r" + aliases++;
    return query
        .as(alias)
        .withSql("(" + query.sql() + ") " + alias + "(" + Term.list(query.columns()) + ")");
  }

  private Relation join(Relation left, Scope scope, boolean only) {
    int form = choices.below(16);
    if (form >= 14 && scope.depth() > 0) {
      return lateral(left, scope);
    }
    Relation right = item(scope, choices.below(3) > 0);
    String kind = " " + choices.pick(JOINS) + " JOIN ";
    long pairs = left.rows() * right.rows();
    boolean needsKey = pairs > RandomConditions.MAX_PAIRS;
    if (form == 13 && !needsKey) {
      return joined(left, " CROSS JOIN ", right, new Link("", false, false));
    }
    if (form >= 10 && only) {
      return using(left, kind, right, needsKey);
    }
    Optional<Link> link =
        needsKey || choices.oneIn(3)
            ? keyLink(left, right)
            : Optional.of(new Link(queries.conditions().link(of(left), of(right)), false, false));
    if (link.isEmpty()) {
      return left;
    }
    // DuckDB takes a subquery only in the condition of an inner join.
    int depth = kind.contains("INNER") && !needsKey ? scope.depth() : 0;
    Scope both = new Scope(concat(left.columns(), right.columns()), List.of(), pairs, depth);
    String on = " ON " + link.get().sql();
    on += choices.sometimes(3, () -> " AND " + queries.conditions().condition(both, 1));
    return joined(left, kind, right, new Link(on, link.get().leftKey(), link.get().rightKey()));
  }

  private Optional<Link> keyLink(Relation left, Relation right) {
    RandomConditions conditions = queries.conditions();
    return right.rows() >= left.rows()
        ? conditions.keyLink(left.columns(), right.columns())
        : conditions
            .keyLink(right.columns(), left.columns())
            .map(link -> new Link(link.sql(), true, link.leftKey()));
  }

  private Relation using(Relation left, String kind, Relation right, boolean needsKey) {
    List<Term> shared = bare(left, needsKey);
    shared.retainAll(bare(right, needsKey));
    if (shared.isEmpty()) {
      return left;
    }
    List<Term> merged =
        choices.several(1, 2, () -> choices.pick(shared)).stream().distinct().toList();
    Link link = new Link(" USING (" + Term.list(merged) + ")", needsKey, needsKey);
    Relation join = joined(left, kind, right, link);
    return new Relation(join.sql(), concat(merged, join.columns()), join.identity(), join.rows());
  }

  private Relation lateral(Relation left, Scope scope) {
    Relation right =
        aliased(derived(new Scope(left.columns(), List.of(), left.rows(), scope.depth()).nested()));
    if (left.rows() * right.rows() > RandomConditions.MAX_PAIRS && right.rows() > 3) {
      return left;
    }
    String kind = choices.pick(" JOIN LATERAL ", " LEFT JOIN LATERAL ");
    return joined(left, kind, right, new Link(" ON TRUE", false, false));
  }

  private static Relation joined(Relation left, String kind, Relation right, Link link) {
    String sql = left.sql() + kind + right.sql() + link.sql();
    if (kind.contains("SEMI") || kind.contains("ANTI")) {
      return left.withSql(sql);
    }
    boolean keyed = link.leftKey() || link.rightKey();
    return new Relation(
        sql,
        concat(matched(left, link.rightKey()), matched(right, link.leftKey())),
        concat(left.identity(), right.identity()),
        keyed ? left.rows() + right.rows() : left.rows() * right.rows());
  }

  private static List<Term> matched(Relation side, boolean withKey) {
    return withKey ? side.columns() : side.columns().stream().map(Term::repeated).toList();
  }

  private static List<Term> bare(Relation side, boolean onlyKeys) {
    return side.columns().stream()
        .filter(column -> column.key() || !onlyKeys)
        .map(column -> new Term(column.sql().replaceFirst(".*\\.", ""), column.kind()))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  private static Scope of(Relation side) {
    return new Scope(side.columns(), List.of(), side.rows(), 0);
  }

  static List<Term> concat(List<Term> first, List<Term> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
