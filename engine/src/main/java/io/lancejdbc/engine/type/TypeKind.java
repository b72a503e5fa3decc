package io.lancejdbc.engine.type;

/** The families of SQL types, each with the Java class that boxes its values. */
public enum TypeKind {
  /** The type of a bare NULL. */
  NULL(Storage.OBJECT),
  /** {@code Boolean}; stored as 0 or 1. */
  BOOLEAN(Storage.LONG),
  /** {@code Long}, as are the three wider integers. */
  TINYINT(Storage.LONG),
  SMALLINT(Storage.LONG),
  INTEGER(Storage.LONG),
  BIGINT(Storage.LONG),
  /** {@code Double}, holding a value that a {@code float} can hold. */
  REAL(Storage.DOUBLE),
  /** {@code Double}. */
  DOUBLE(Storage.DOUBLE),
  /**
   * {@code BigDecimal} at the type's scale; stored unscaled. Above 18 digits, a column that has a
   * value beyond {@code long} is an object column.
   */
  DECIMAL(Storage.LONG),
  /** {@code String}; stored as UTF-8. */
  VARCHAR(Storage.BYTES),
  /** {@code String}; stored as UTF-8 text. */
  JSON(Storage.BYTES),
  /** {@code byte[]}. */
  VARBINARY(Storage.BYTES),
  /** {@code byte[]} of length 16, in the order of the digits. */
  UUID(Storage.BYTES),
  /** {@code BlobValue}. */
  BLOB(Storage.OBJECT),
  /** {@code LocalDate}; stored as days since 1970. */
  DATE(Storage.LONG),
  /** {@code LocalTime}; stored as units since midnight. */
  TIME(Storage.LONG),
  /** {@code LocalDateTime}; stored as units since 1970. */
  TIMESTAMP(Storage.LONG),
  /** {@code Instant}; stored as units since 1970. */
  TIMESTAMPTZ(Storage.LONG),
  /** {@code Duration}; stored as units. */
  INTERVAL(Storage.LONG),
  /** {@code Period} of years and months; stored as months. */
  INTERVAL_MONTHS(Storage.LONG),
  /** An unmodifiable {@code List} of boxed elements. */
  ARRAY(Storage.OBJECT),
  /** A {@code List} of {@code Double}: a {@code VectorValue} unless an element is NULL. */
  VECTOR(Storage.OBJECT),
  /** An unmodifiable {@code List} of the boxed fields. */
  STRUCT(Storage.OBJECT),
  /** An unmodifiable {@code List} of entries, each a {@code List} of key and value. */
  MAP(Storage.OBJECT),
  /** A stored type that SQL lacks; a {@code String} that shows the value. */
  OTHER(Storage.BYTES);

  /** The physical form in which operators compute on a type. */
  public enum Storage {
    LONG,
    DOUBLE,
    BYTES,
    OBJECT
  }

  private final Storage storage;

  TypeKind(Storage storage) {
    this.storage = storage;
  }

  public Storage storage() {
    return storage;
  }
}
