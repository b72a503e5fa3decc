package io.lancejdbc.storage.rows;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.storage.Constraint;
import io.lancejdbc.storage.Constraints;
import io.lancejdbc.storage.KeyRange;
import io.lancejdbc.storage.Relation;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableIndex;
import io.lancejdbc.storage.TableSnapshot;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The only values that a filter allows in the columns of a key. Rows with those can be found by
 * hash, without an index.
 *
 * @param columns positions in the table; that of the address, or else none of a hidden column
 * @param declared whether a constraint has that key, and not only one of Lance's indexes
 */
public record ListedKeys(List<Integer> columns, Batch values, boolean declared) {
  private static final int MAX_KEYS = 100_000;

  /** Returns the best key that some bound conjuncts list; null if they list none. */
  public static @Nullable ListedKeys of(TableSnapshot table, List<Expression> conjuncts) {
    Map<Integer, List<Expression>> listed = new HashMap<>();
    conjuncts.forEach(conjunct -> addListed(conjunct, listed));
    if (listed.isEmpty()) {
      return null;
    }
    List<List<Integer>> declared = new ArrayList<>(List.of(List.of(table.rowAddress().index())));
    declared.addAll(declaredKeys(table));
    for (List<Integer> key : Iterables.concat(declared, indexedColumns(table))) {
      Batch values = listed.keySet().containsAll(key) ? values(table, key, listed) : null;
      if (values != null) {
        return new ListedKeys(key, values, declared.contains(key));
      }
    }
    return null;
  }

  /** Returns the columns by which a table's rows are looked up, the most selective first. */
  public static List<List<Integer>> declaredKeys(Relation table) {
    List<List<String>> unique = new ArrayList<>();
    List<List<String>> others = new ArrayList<>();
    for (Constraint constraint : Constraints.listOf(table)) {
      if (constraint.isPlainKey()) {
        unique.add(constraint.columns());
      } else if (constraint instanceof Constraint.ForeignKey) {
        others.add(constraint.columns());
      }
      if (constraint instanceof Constraint.Index index) {
        List<String> columns = index.plainColumns();
        for (int length = 1; length <= columns.size(); length++) {
          others.add(columns.subList(0, length));
        }
      }
    }
    others.sort(Comparator.comparing(key -> -key.size()));
    return positions(table, Stream.concat(unique.stream(), others.stream()));
  }

  private static List<List<Integer>> indexedColumns(Relation table) {
    return positions(
        table,
        table.indexes().stream()
            .filter(index -> index.method().equals("BTREE"))
            .map(TableIndex::columns));
  }

  /** Leaves out a key that lies inside a struct. */
  private static List<List<Integer>> positions(Relation table, Stream<List<String>> keys) {
    List<String> names = Lists.transform(table.columns(), TableColumn::name);
    return keys.map(key -> key.stream().map(names::indexOf).toList())
        .filter(key -> !key.isEmpty() && !key.contains(-1))
        .toList();
  }

  /** Notes the values of which a conjunct says that a column has one. */
  private static void addListed(Expression conjunct, Map<Integer, List<Expression>> listed) {
    if (!(conjunct instanceof Call call) || !List.of("=", "in").contains(call.name())) {
      return;
    }
    List<Expression> operands = call.arguments();
    if (call.name().equals("=") && operands.get(0) instanceof Constant) {
      operands = Lists.reverse(operands);
    }
    List<Expression> candidates = operands.subList(1, operands.size());
    if (operands.get(0) instanceof ColumnRef column
        && candidates.stream().allMatch(each -> isValueOf(column.type(), each))) {
      listed.putIfAbsent(column.index(), candidates);
    }
  }

  /** Tells whether an expression is a constant that hashes as an equal value of a type does. */
  private static boolean isValueOf(DataType type, Expression expression) {
    DataType other = expression.type();
    boolean bytes = type.kind() == TypeKind.VARCHAR || type.kind() == TypeKind.VARBINARY;
    return expression instanceof Constant
        && ((type.isInteger() && other.isInteger())
            || (bytes
                ? other.kind() == type.kind()
                : other.equals(type) && type.storage() != TypeKind.Storage.OBJECT));
  }

  private static @Nullable Batch values(
      TableSnapshot table, List<Integer> key, Map<Integer, List<Expression>> listed) {
    List<List<Object>> values = new ArrayList<>();
    long count = 1;
    for (int column : key) {
      values.add(
          Objects.requireNonNull(listed.get(column)).stream()
              .map(each -> ((Constant) each).value())
              .filter(Objects::nonNull)
              .toList());
      count *= values.get(values.size() - 1).size();
      if (count == 0 || count > MAX_KEYS) {
        return null;
      }
    }
    return Batch.ofRows(Expressions.types(table.columnsAt(key)), Lists.cartesianProduct(values));
  }

  public boolean areAddressesIn(TableSnapshot table) {
    return columns.get(0) == table.rowAddress().index();
  }

  public long[] hashes() {
    return KeyHashes.hashesOf(values);
  }

  /** Returns the bounds of the first column; null unless that is an integer. */
  public @Nullable KeyRange range() {
    Column first = values.column(0);
    return first.type().isInteger() ? KeyRange.EMPTY.with(first.longs()) : null;
  }
}
