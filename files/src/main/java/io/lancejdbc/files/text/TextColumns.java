package io.lancejdbc.files.text;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.text.ValueText;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.files.source.FileCasts;
import io.lancejdbc.files.source.FileOptions;
import io.lancejdbc.files.source.ImportTarget;
import io.lancejdbc.files.text.CellNormalizer.Ready;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The columns of some text files: the type of each, and how its values are spelled. After the
 * survey, any number of threads may ask.
 */
public final class TextColumns {
  private final Map<String, ColumnProfile> profiles = new ConcurrentHashMap<>();
  private final Map<String, String> spellings = new HashMap<>();
  private final Map<String, JsonShape> shapes = new ConcurrentHashMap<>();
  private final @Nullable String decimalSeparator;
  private final @Nullable String dateOrder;
  private final boolean allText;
  private final ImportTarget target;
  private boolean semicolons;

  public TextColumns(FileOptions options, ImportTarget target) {
    this.target = target;
    decimalSeparator = options.choice("decimal_separator", ".", ",");
    dateOrder = options.choice("date_order", "dmy", "mdy");
    allText = options.flag("all_varchar", false);
  }

  public ImportTarget target() {
    return target;
  }

  /** Returns a column's name in the case in which the first file has it. */
  public String spelling(String name) {
    return spellings.computeIfAbsent(name.toLowerCase(Locale.ROOT), unused -> name);
  }

  public ColumnProfile profile(String name) {
    return profiles.computeIfAbsent(name, unused -> new ColumnProfile());
  }

  /** Returns the kinds of value that a key of JSON files has. */
  public JsonShape shape(String name) {
    return shapes.computeIfAbsent(name, unused -> new JsonShape());
  }

  public void noteDelimiter(char delimiter) {
    semicolons |= delimiter == ';';
  }

  /** Returns the type that a column's values suggest, or fails if they are ambiguous. */
  public DataType type(String name) {
    if (allText) {
      return DataType.VARCHAR;
    }
    if (shapes.containsKey(name)) {
      return shape(name).type();
    }
    ColumnProfile profile = profile(name);
    return switch (profile.family()) {
      case DOUBLE -> profile.numbers.type(mark(profile, false));
      case DATE -> {
        isDayFirst(profile);
        yield profile.dates.type();
      }
      case BOOLEAN -> DataType.BOOLEAN;
      case TIME -> DataType.TIME;
      default -> DataType.VARCHAR;
    };
  }

  /** Returns the normalizer for cells that will be cast to a type. */
  public CellNormalizer normalizer(String name, DataType type) {
    if (type.kind() == TypeKind.VARCHAR) {
      return CellNormalizer.UNCHANGED;
    }
    if (type.storage() == TypeKind.Storage.BYTES && type.kind() != TypeKind.UUID) {
      return new CellNormalizer(Ready.FILLED, text -> null);
    }
    ColumnProfile profile = profile(name);
    if (type.isNumeric() && shapes.containsKey(name)) {
      return type.isInteger()
          ? ofValues(Ready.INTEGERS, value -> FileCasts.whole(value, type))
          : ofValues(Ready.DECIMALS, value -> value);
    }
    if (type.isNumeric()) {
      char mark = mark(profile, type.isInteger());
      return ofValues(
          mark == '.' && !type.isInteger() ? Ready.DECIMALS : Ready.INTEGERS,
          value -> number(withoutCurrency(value, profile.currency()), mark, type));
    }
    if (Set.of(TypeKind.DATE, TypeKind.TIMESTAMP, TypeKind.TIMESTAMPTZ).contains(type.kind())) {
      boolean dayFirst = isDayFirst(profile);
      return ofValues(Ready.ISO_DATES, value -> date(value, dayFirst));
    }
    return ofValues(Ready.NONE, value -> value);
  }

  private static CellNormalizer ofValues(Ready ready, UnaryOperator<String> normalize) {
    return new CellNormalizer(
        ready,
        text -> {
          String value = ColumnProfile.value(text);
          return value == null ? null : normalize.apply(value);
        });
  }

  private char mark(ColumnProfile column, boolean whole) {
    if (decimalSeparator != null) {
      return decimalSeparator.charAt(0);
    }
    Set<Character> others = new HashSet<>();
    profiles.forEach(
        (name, other) -> {
          Character proven = other.numbers.provenMark();
          if (proven != null && other.family() == TypeKind.DOUBLE && !target.takesAsText(name)) {
            others.add(proven);
          }
        });
    // Money seldom has three decimals, so 1.234 € is ambiguous.
    return column.numbers.mark(others, semicolons || column.currency() != null, whole);
  }

  private boolean isDayFirst(ColumnProfile column) {
    return dateOrder == null ? column.dates.isDayFirst() : dateOrder.equals("dmy");
  }

  private static String withoutCurrency(String value, @Nullable String currency) {
    WrittenAmount amount = currency == null ? null : WrittenAmount.parse(value);
    if (amount != null && !amount.currency().equals(currency)) {
      throw SqlState.INVALID_CAST_VALUE.error(
          ValueText.excerpt(value)
              + " is in another currency than the amounts in "
              + currency
              + " above it; read the column as VARCHAR");
    }
    return amount == null ? value : amount.number();
  }

  private static String number(String value, char mark, DataType type) {
    if (FileCasts.isPlain(value, mark == '.' && !type.isInteger())) {
      return value;
    }
    WrittenNumber number = WrittenNumber.parse(value, mark);
    if (number == null && (value.contains(",") || (mark == ',' && value.contains(".")))) {
      throw SqlState.INVALID_CAST_VALUE.error(
          "Cannot read "
              + ValueText.excerpt(value)
              + " as "
              + type
              + " with the decimal separator '"
              + mark
              + "'");
    }
    String plain = number == null ? value : number.plain();
    return type.isInteger() ? FileCasts.whole(plain, type) : plain;
  }

  private static String date(String value, boolean dayFirst) {
    WrittenDate date = WrittenDate.parse(value);
    if (date == null) {
      return value;
    }
    String reading = dayFirst ? date.dayFirst() : date.monthFirst();
    if (reading == null) {
      throw SqlState.INVALID_DATETIME.error(
          ValueText.excerpt(value)
              + " is no date with the "
              + (dayFirst ? "day" : "month")
              + " first, as this column has it");
    }
    return reading;
  }
}
