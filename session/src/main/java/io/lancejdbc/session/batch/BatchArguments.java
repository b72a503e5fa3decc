package io.lancejdbc.session.batch;

import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.cast.Numbers;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.ColumnBuilder;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.text.ValueText;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.plan.BatchParameters;
import io.lancejdbc.session.execution.Argument;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The arguments of a group of statements as columns, which needs one type for each parameter. */
final class BatchArguments {
  private final List<List<Argument>> rows;
  private final List<DataType> expected;
  private final ZoneId zone;
  private final List<DataType> types = new ArrayList<>();

  private BatchArguments(List<List<Argument>> rows, List<DataType> expected, ZoneId zone) {
    this.rows = rows;
    this.expected = expected;
    this.zone = zone;
  }

  /**
   * Returns null if one type for a parameter's values might change what a statement does.
   *
   * @param expected the type that the statement suggests for each parameter; NULL for none
   */
  static @Nullable BatchArguments of(BatchGroup group, List<DataType> expected, ZoneId zone) {
    BatchArguments arguments = new BatchArguments(group.rows(), expected, zone);
    for (int i = 0; i < expected.size(); i++) {
      DataType type = arguments.typeOf(i, group.sql());
      if (type == null) {
        return null;
      }
      arguments.types.add(type);
    }
    return arguments;
  }

  /** Returns the types as the planner takes them. */
  List<@Nullable DataType> boundTypes() {
    List<@Nullable DataType> bound = new ArrayList<>();
    types.forEach(type -> bound.add(type.kind() == TypeKind.NULL ? null : type));
    return bound;
  }

  /** Returns the parameters of some of the statements, which it numbers from 0. */
  BatchParameters select(int[] statements) {
    return () -> {
      AtomicInteger done = new AtomicInteger();
      return Streams.generate(
          () -> {
            int size = Math.min(Batch.TARGET_ROWS, statements.length - done.get());
            int first = done.getAndAdd(size);
            return size == 0 ? null : batch(statements, first, size);
          });
    };
  }

  private Batch batch(int[] statements, int firstOrdinal, int size) {
    long[] ordinals = new long[size];
    Arrays.setAll(ordinals, i -> firstOrdinal + i);
    List<Column> columns = new ArrayList<>();
    columns.add(new LongColumn(DataType.BIGINT, size, ordinals, null));
    for (int i = 0; i < types.size(); i++) {
      ColumnBuilder column = ColumnBuilder.of(types.get(i), size);
      for (int ordinal = firstOrdinal; ordinal < firstOrdinal + size; ordinal++) {
        List<Argument> row = rows.get(statements[ordinal]);
        column.appendValue(cast(row.get(i).readAs(expected.get(i)), types.get(i)));
      }
      columns.add(column.build());
    }
    return new Batch(columns, size);
  }

  private @Nullable Object cast(Argument argument, DataType type) {
    boolean fits =
        argument.value() == null
            || argument.type().equals(type)
            || (argument.type().isInteger() && type.isInteger());
    return fits ? argument.value() : Casts.castValue(argument.value(), argument.type(), type, zone);
  }

  private @Nullable DataType typeOf(int parameter, String sql) {
    DataType wanted = expected.get(parameter);
    Set<DataType> given = new HashSet<>();
    for (List<Argument> row : rows) {
      Argument argument = row.get(parameter).readAs(wanted);
      if (argument.value() != null) {
        given.add(argument.type());
      }
    }
    if (given.isEmpty()) {
      return DataType.NULL;
    }
    // Unlike a column, a string or an exact number as a parameter adopts the expected type.
    if (given.equals(Set.of(DataType.VARCHAR)) && spellsValues(parameter)) {
      return wanted;
    }
    // Beside a document, || merges a parameter, but would join a column of text.
    if (wanted.kind() == TypeKind.JSON && given.contains(DataType.VARCHAR) && sql.contains("||")) {
      return given.size() == 1 ? wanted : null;
    }
    if (wanted.kind() == TypeKind.UUID && !areUuids(parameter)) {
      return null;
    }
    if (wanted.equals(DataType.REAL) && given.stream().allMatch(Numbers::isExact)) {
      return wanted;
    }
    return given.size() == 1 ? given.iterator().next() : widest(given, wanted, sql.contains("/"));
  }

  /** Tells whether all of a parameter's strings are exactly values of the expected type. */
  private boolean spellsValues(int parameter) {
    DataType wanted = expected.get(parameter);
    if (wanted.kind() == TypeKind.NULL
        || (wanted.storage() == TypeKind.Storage.BYTES && wanted.kind() != TypeKind.UUID)) {
      return false;
    }
    try {
      for (List<Argument> row : rows) {
        Argument text = row.get(parameter);
        if (text.value() instanceof String written
            && !isExactly(written, cast(text, wanted), wanted)) {
          return false;
        }
      }
      return true;
    } catch (QueryException e) {
      return false;
    }
  }

  /** A parameter that is no UUID fails its statement, whereas such a column would match no row. */
  private boolean areUuids(int parameter) {
    try {
      rows.forEach(row -> cast(row.get(parameter), DataType.UUID));
      return true;
    } catch (QueryException e) {
      return false;
    }
  }

  private boolean isExactly(String written, @Nullable Object value, DataType type) {
    if (value == null) {
      return false;
    }
    return switch (type.kind()) {
      case TIME, TIMESTAMP, TIMESTAMPTZ -> Casts.fractionDigits(written) <= type.precision();
      case BOOLEAN, REAL, DOUBLE, VECTOR -> true;
      default -> ValueText.format(value, type, zone).equals(written);
    };
  }

  private static @Nullable DataType widest(Set<DataType> given, DataType wanted, boolean divides) {
    if (given.stream().allMatch(DataType::isInteger)) {
      return Collections.max(given, Comparator.comparing(DataType::kind));
    }
    if (wanted.isFloating() && given.stream().allMatch(DataType::isNumeric)) {
      return given.contains(DataType.DOUBLE) && wanted.equals(DataType.REAL) ? null : wanted;
    }
    // More digits would show in a string, and change a quotient.
    if (wanted.kind() == TypeKind.NULL || wanted.storage() == TypeKind.Storage.BYTES) {
      return sameScale(given) ? widestDecimal(given) : null;
    }
    if (given.stream().allMatch(Numbers::isExact)) {
      return divides && !sameScale(given) ? null : widestDecimal(given);
    }
    DataType finest = Collections.max(given, Comparator.comparing(DataType::precision));
    return finest.storage() == TypeKind.Storage.LONG
            && given.stream().allMatch(type -> type.kind() == finest.kind())
        ? finest
        : null;
  }

  private static boolean sameScale(Set<DataType> given) {
    int scale = given.iterator().next().scale();
    return given.stream()
        .allMatch(type -> type.kind() == TypeKind.DECIMAL && type.scale() == scale);
  }

  private static @Nullable DataType widestDecimal(Set<DataType> given) {
    int scale = 0;
    int wholeDigits = 0;
    for (DataType type : given) {
      scale = Math.max(scale, type.scale());
      int longDigits = DataType.MAX_LONG_DECIMAL_PRECISION + 1;
      wholeDigits =
          Math.max(wholeDigits, type.isInteger() ? longDigits : type.precision() - type.scale());
    }
    return wholeDigits + scale > DataType.MAX_DECIMAL_PRECISION
        ? null
        : DataType.decimal(wholeDigits + scale, scale);
  }
}
