package io.lancejdbc.engine.error;

import org.jspecify.annotations.Nullable;

/** Every SQLState that the driver reports. */
public enum SqlState {
  WARNING("01000"),
  PARAMETER_NOT_SET("07001"),
  UNEXPECTED_QUERY("07003"),
  NOT_A_QUERY("07005"),
  INVALID_INDEX("07009"),
  CANNOT_CONNECT("08001"),
  CONNECTION_CLOSED("08003"),
  CONNECTION_LOST("08006"),
  NOT_SUPPORTED("0A000"),
  TOO_MANY_ROWS("21000"),
  BAD_VALUE("22000"),
  STRING_TOO_LONG("22001"),
  NUMERIC_OVERFLOW("22003"),
  NULL_NOT_ALLOWED("22004"),
  INVALID_DATETIME("22007"),
  DATETIME_OVERFLOW("22008"),
  SEQUENCE_EXHAUSTED("2200H"),
  SUBSTRING_ERROR("22011"),
  DIVISION_BY_ZERO("22012"),
  INVALID_FRAME_OFFSET("22013"),
  INVALID_CAST_VALUE("22018"),
  INVALID_REGEX("2201B"),
  INVALID_LOGARITHM("2201E"),
  INVALID_POWER("2201F"),
  INVALID_BUCKET("2201G"),
  INVALID_LIMIT("2201W"),
  INVALID_OFFSET("2201X"),
  INVALID_ARGUMENT("22023"),
  INVALID_ESCAPE_SEQUENCE("22025"),
  INVALID_ARRAY_SHAPE("2202E"),
  INVALID_JSON("22032"),
  INVALID_TEXT("22P02"),
  NOT_NULL_VIOLATION("23502"),
  DUPLICATE_KEY("23505"),
  INVALID_CURSOR_STATE("24000"),
  INVALID_TRANSACTION_STATE("25000"),
  REFUSED_IN_TRANSACTION("25001"),
  READ_ONLY("25006"),
  NO_TRANSACTION("25P01"),
  NOT_AUTHENTICATED("28000"),
  DEPENDENT_OBJECTS("2B000"),
  SCHEMA_NOT_EMPTY("2BP01"),
  NO_SUCH_SAVEPOINT("3B001"),
  NO_SUCH_SCHEMA("3F000"),
  CONFLICT("40001"),
  COMMIT_OUTCOME_UNKNOWN("40003"),
  DEADLOCK("40P01"),
  NOT_PERMITTED("42501"),
  SYNTAX_ERROR("42601"),
  UNUSABLE_NAME("42602"),
  DUPLICATE_COLUMN("42701"),
  AMBIGUOUS_COLUMN("42702"),
  NO_SUCH_COLUMN("42703"),
  NO_SUCH_OBJECT("42704"),
  OBJECT_EXISTS("42710"),
  DUPLICATE_ALIAS("42712"),
  GROUPING_ERROR("42803"),
  TYPE_MISMATCH("42804"),
  WRONG_OBJECT_TYPE("42809"),
  CANNOT_CAST("42846"),
  NO_SUCH_FUNCTION("42883"),
  GENERATED_COLUMN("428C9"),
  NO_SUCH_TABLE("42P01"),
  SCHEMA_EXISTS("42P06"),
  TABLE_EXISTS("42P07"),
  AMBIGUOUS_NAME("42P09"),
  INVALID_COLUMN_REFERENCE("42P10"),
  INVALID_DEFINITION("42P16"),
  INVALID_RECURSION("42P19"),
  WINDOWING_ERROR("42P20"),
  THROTTLED("53000"),
  DISK_FULL("53100"),
  MEMORY_LIMIT("53200"),
  TOO_COMPLEX("54001"),
  OBJECT_CLOSED("55000"),
  NOT_READY("55000"),
  LOCK_NOT_AVAILABLE("55P03"),
  CANCELLED("57014"),
  IO_ERROR("58030"),
  FILE_EXISTS("58P02"),
  INTERNAL_ERROR("XX000"),
  DAMAGED_DATA("XX001");

  private final String code;

  SqlState(String code) {
    this.code = code;
  }

  /** Returns the five characters that {@code SQLException.getSQLState} reports. */
  public String code() {
    return code;
  }

  /** Tells whether a value was at fault, and not the statement or its surroundings. */
  public boolean isDataError() {
    return code.startsWith("22");
  }

  /** Returns an exception of this state, for the caller to throw. */
  public QueryException error(String message) {
    return new QueryException(this, message, null);
  }

  /** Returns an exception of this state that keeps its cause. */
  public QueryException error(String message, @Nullable Throwable cause) {
    return new QueryException(this, message, cause);
  }
}
