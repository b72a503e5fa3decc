import io.lancejdbc.testing.TpchQueries;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Times analytical queries against DuckDB over Parquet. */
final class QueryTimes {
  static final int ROUNDS = 4;
  private static final List<String> SHAPES =
      """
      DISTINCT: SELECT count(*) FROM (SELECT DISTINCT l_partkey, l_suppkey FROM lineitem)
      count(DISTINCT): SELECT l_shipmode, count(DISTINCT l_orderkey) FROM lineitem GROUP BY 1 ORDER BY 1
      Ranking window: SELECT sum(r * o_custkey) FROM (SELECT o_custkey, rank() OVER (PARTITION BY o_custkey ORDER BY o_totalprice) AS r FROM orders)
      Sliding window: SELECT sum(s) FROM (SELECT sum(o_totalprice) OVER (ORDER BY o_orderkey ROWS 9 PRECEDING) AS s FROM orders)
      Top-N: SELECT l_orderkey, l_comment FROM lineitem ORDER BY l_extendedprice DESC, l_orderkey, l_linenumber LIMIT 100
      Outer join: SELECT count(*), count(c_custkey), count(o_orderkey) FROM customer FULL JOIN (SELECT * FROM orders WHERE o_totalprice > 100000) ON c_custkey = o_custkey
      ROLLUP: SELECT l_returnflag, l_shipmode, sum(l_quantity) FROM lineitem GROUP BY ROLLUP (l_returnflag, l_shipmode) ORDER BY 1, 2
      Set operations: SELECT count(*) FROM (SELECT l_partkey FROM lineitem WHERE l_quantity > 45 INTERSECT SELECT ps_partkey FROM partsupp EXCEPT SELECT p_partkey FROM part WHERE p_size < 10)
      Strings: SELECT upper(substring(o_comment, 1, 2)), count(*), sum(length(replace(o_comment, 'the', '') || o_clerk)) FROM orders WHERE o_comment LIKE '%e%s%' GROUP BY 1 ORDER BY 1
      """
          .lines()
          .toList();

  private QueryTimes() {}

  static void tpch(BenchmarkData data) throws Exception {
    race(data, tpchQueries("TPC-H Q"), "**TPC-H, sum**", ROUNDS);
  }

  static Map<String, String> tpchQueries(String prefix) throws IOException {
    Map<String, String> queries = new LinkedHashMap<>();
    for (int number = 1; number <= TpchQueries.COUNT; number++) {
      queries.put(prefix + number, TpchQueries.text(number));
    }
    return queries;
  }

  static void shapes(BenchmarkData data) throws Exception {
    Map<String, String> queries = new LinkedHashMap<>();
    SHAPES.stream().map(line -> line.split(": ", 2)).forEach(each -> queries.put(each[0], each[1]));
    race(data, queries, "**Other shapes, sum**", ROUNDS);
  }

  static Race race(BenchmarkData data, Map<String, String> queries, String sumName, int rounds)
      throws Exception {
    Race sum = new Race(0, 0);
    for (Map.Entry<String, String> query : queries.entrySet()) {
      Race race = race(data, query.getValue(), rounds);
      race.print(query.getKey(), "DuckDB");
      sum = sum.plus(race);
    }
    sum.print(sumName, "DuckDB");
    return sum;
  }

  static Race race(BenchmarkData data, String sql, int rounds) throws Exception {
    return Race.run(
        rounds,
        () -> BenchmarkData.rows(data.lance, sql),
        () -> BenchmarkData.rows(data.duckDb, sql));
  }
}
