package io.lancejdbc.storage.server;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.storage.filter.LanceText;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Conditions that make a server fail a whole request when it meets a row that is not as it was
 * read. A condition that is merely false would leave the other rows changed, so these divide by
 * zero.
 *
 * <p>A few rows are known by their values. Others are known by their addresses, since Lance puts a
 * row that is updated or added into a fragment of a higher number.
 */
final class RowGuard {
  /** Lance recurses over conditions, so they must stay few. */
  private static final int MAX_TESTS = 64;

  private final ServerTable table;
  private final long[] addresses;
  private final List<List<Test>> rows;

  private record Test(int column, String comparison) {}

  private RowGuard(ServerTable table, long[] addresses, List<List<Test>> rows) {
    this.table = table;
    this.addresses = addresses;
    this.rows = rows;
  }

  /**
   * Guards the rows at some ascending addresses.
   *
   * @param columns those that a condition can name
   * @param read gives some columns of these rows
   */
  static RowGuard of(
      ServerTable table,
      long[] addresses,
      List<Integer> columns,
      Function<List<Integer>, List<Batch>> read) {
    List<Integer> tested = columns.stream().limit(MAX_TESTS / addresses.length).toList();
    List<List<Test>> rows = new ArrayList<>();
    for (Batch batch : tested.isEmpty() ? List.<Batch>of() : read.apply(tested)) {
      for (int row = 0; row < batch.size(); row++) {
        List<Test> tests = new ArrayList<>();
        for (int i = 0; i < tested.size(); i++) {
          int column = tested.get(i);
          Object value = batch.column(i).get(row);
          String literal =
              table.filters().literal(column, new Constant(value, batch.column(i).type()));
          if (literal != null) {
            tests.add(new Test(column, (value == null ? " IS " : " = ") + literal));
          }
        }
        rows.add(tests);
      }
    }
    return new RowGuard(table, addresses, rows.contains(List.of()) ? List.of() : rows);
  }

  RowGuard withoutValues() {
    return new RowGuard(table, addresses, List.of());
  }

  /**
   * Tells whether every value is compared. Otherwise a merge must use no index, which hides
   * addresses.
   */
  boolean isComplete() {
    return !rows.isEmpty() && rows.stream().allMatch(row -> row.size() == table.columns().size());
  }

  /** Returns a merge's condition to update, which Lance also works out for rows without a match. */
  String ofMatches(int key) {
    String unmatched = name(key, "source") + " IS NULL OR " + name(key, "target") + " IS NULL";
    return "1 / " + bit(unmatched + " OR (" + unchanged("target") + ")") + " = 1";
  }

  /**
   * Returns a condition that the rows of a filter meet. The divisor is 2 for others, else 1 or 0.
   */
  String ofDeletion(String filter) {
    return "2 / (2 - " + bit(filter) + " * (2 - " + bit(unchanged()) + ")) = 2";
  }

  private String unchanged(String... relation) {
    String values =
        rows.stream()
            .map(
                row ->
                    row.stream()
                        .map(test -> name(test.column(), relation) + test.comparison())
                        .collect(Collectors.joining(" AND ")))
            .collect(Collectors.joining(" OR "));
    if (isComplete()) {
      return values;
    }
    // Without the cast, a merge looks for the address among the columns of the schema.
    String address = "CAST(" + spell("_rowaddr", relation) + " AS BIGINT)";
    String range =
        address
            + " >= "
            + addresses[0]
            + " AND "
            + address
            + " <= "
            + addresses[addresses.length - 1];
    return rows.isEmpty() ? range : range + " AND (" + values + ")";
  }

  private String name(int column, String... relation) {
    return spell(table.columns().get(column).name(), relation);
  }

  private static String spell(String column, String... relation) {
    List<String> names = new ArrayList<>(List.of(relation));
    names.add(column);
    return LanceText.path(names);
  }

  private static String bit(String condition) {
    return "CAST((" + condition + ") IS TRUE AS INT)";
  }
}
