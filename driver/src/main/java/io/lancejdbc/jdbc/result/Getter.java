package io.lancejdbc.jdbc.result;

import io.lancejdbc.engine.cast.Coercion;
import io.lancejdbc.engine.column.BytesColumn;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.DoubleColumn;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.jdbc.common.SqlExceptions;
import io.lancejdbc.plan.ResultColumn;
import io.lancejdbc.session.execution.Failures;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Calendar;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads one column of a result. The first read in a batch copies the column's primitives out of
 * Arrow memory in bulk, so every other read is an array access that needs no lock.
 */
final class Getter {
  private static final long MAX_EXACT_DOUBLE = 1L << 53;

  private final ResultSource source;
  private final int index;
  private final String label;
  private final DataType type;
  private final Conversions conversions;
  private final int maxFieldSize;

  /** Whether values may be large, so that only those that are asked for are worth copying. */
  private final boolean byRow;

  /** Ten to the power of an exact number's scale; 0 where dividing by that would round twice. */
  private final double divisor;

  private @Nullable Column column;
  private boolean @Nullable [] nulls;
  private long @Nullable [] integers;
  private long @Nullable [] unscaled;
  private double @Nullable [] doubles;
  private @Nullable BytesColumn text;
  private @Nullable Midnights midnights;
  private int boxedRow = -1;
  private @Nullable Object boxed;

  Getter(ResultSource source, int index, ResultColumn description, int maxFieldSize) {
    this.source = source;
    this.index = index;
    this.label = description.label();
    this.type = description.type();
    this.conversions = new Conversions(source.zone(), source);
    this.maxFieldSize =
        type.kind() == TypeKind.VARCHAR || type.kind() == TypeKind.VARBINARY ? maxFieldSize : 0;
    this.byRow =
        this.maxFieldSize > 0
            || type.storage() == TypeKind.Storage.OBJECT
            || type.kind() == TypeKind.VARBINARY;
    boolean exact =
        type.isNumeric() && !type.isFloating() && type.scale() >= 0 && type.scale() <= 22;
    this.divisor = exact ? Math.pow(10, type.scale()) : 0;
  }

  /** Forgets the batch. */
  void reset() {
    column = null;
    boxedRow = -1;
    boxed = null;
  }

  /**
   * Makes a row readable, and tells whether it is NULL. The other getters require a row that is not
   * NULL.
   */
  boolean isNull(int row) throws SQLException {
    if (column == null) {
      return load(row);
    }
    return nulls != null && nulls[row];
  }

  long getLong(int row) throws SQLException {
    return integers != null ? integers[row] : get(row, Long.class);
  }

  int getInt(int row) throws SQLException {
    if (integers != null && integers[row] == (int) integers[row]) {
      return (int) integers[row];
    }
    return get(row, Integer.class);
  }

  double getDouble(int row) throws SQLException {
    if (doubles != null) {
      return doubles[row];
    }
    if (unscaled != null && unscaled[row] > -MAX_EXACT_DOUBLE && unscaled[row] < MAX_EXACT_DOUBLE) {
      return (double) unscaled[row] / divisor;
    }
    return get(row, Double.class);
  }

  float getFloat(int row) throws SQLException {
    return doubles != null && type.kind() == TypeKind.REAL
        ? (float) doubles[row]
        : get(row, Float.class);
  }

  boolean getBoolean(int row) throws SQLException {
    return integers != null ? integers[row] != 0 : get(row, Boolean.class);
  }

  BigDecimal getBigDecimal(int row) throws SQLException {
    return unscaled != null
        ? BigDecimal.valueOf(unscaled[row], type.scale())
        : get(row, BigDecimal.class);
  }

  Date getDate(int row) throws SQLException {
    if (type.kind() != TypeKind.DATE || column == null) {
      return get(row, Date.class);
    }
    if (midnights == null) {
      midnights = new Midnights();
    }
    long day = column.getLong(row);
    if (!midnights.knows(day)) {
      midnights.put(day, get(row, Date.class));
    }
    return midnights.get(day);
  }

  String getString(int row) throws SQLException {
    return text != null ? text.getString(row) : get(row, String.class);
  }

  Object getObject(int row) throws SQLException {
    if (type.kind() == TypeKind.DATE) {
      return getDate(row);
    }
    try {
      return conversions.toObject(value(row), type);
    } catch (Throwable failure) {
      throw named(failure);
    }
  }

  <T> T get(int row, Class<T> target) throws SQLException {
    return get(row, target, null);
  }

  <T> T get(int row, Class<T> target, @Nullable Calendar calendar) throws SQLException {
    try {
      return conversions.convert(value(row), type, target, calendar);
    } catch (Throwable failure) {
      throw named(failure);
    }
  }

  private Object value(int row) {
    return Objects.requireNonNull(column == null ? boxed : column.get(row));
  }

  private boolean load(int row) throws SQLException {
    try {
      if (byRow) {
        if (boxedRow != row) {
          boxed = shorten(source.<@Nullable Object>read(cursor -> cursor.value(index, row)));
          boxedRow = row;
        }
        return boxed == null;
      }
      HeapColumn loaded = source.read(cursor -> cursor.column(index));
      long[] longs = loaded instanceof LongColumn stored ? stored.values() : null;
      integers = type.isInteger() || type.kind() == TypeKind.BOOLEAN ? longs : null;
      unscaled = divisor > 0 ? longs : null;
      doubles = loaded instanceof DoubleColumn stored ? stored.values() : null;
      text = loaded instanceof BytesColumn stored && Coercion.isText(type) ? stored : null;
      nulls = loaded.nulls();
      column = loaded;
      return loaded.isNull(row);
    } catch (Throwable failure) {
      throw named(failure);
    }
  }

  private @Nullable Object shorten(@Nullable Object value) {
    if (maxFieldSize > 0 && value instanceof byte[] bytes && bytes.length > maxFieldSize) {
      return Arrays.copyOf(bytes, maxFieldSize);
    }
    if (maxFieldSize > 0
        && value instanceof String string
        && string.codePointCount(0, string.length()) > maxFieldSize) {
      return string.substring(0, string.offsetByCodePoints(0, maxFieldSize));
    }
    return value;
  }

  private SQLException named(Throwable failure) {
    return SqlExceptions.translate(
        Failures.classify(failure).prefixed("Column " + SqlText.name(label) + ": ").about(label));
  }
}
