package io.lancejdbc.engine.type;

/**
 * A part of a struct type.
 *
 * @param named false if the name only stands for a position, as in {@code ROW(...)}
 */
public record StructField(String name, DataType type, boolean named) {
  public StructField(String name, DataType type) {
    this(name, type, true);
  }

  /** Returns the field at a position, from 0, of a struct whose fields were given no names. */
  public static StructField unnamed(int position, DataType type) {
    return new StructField("f" + (position + 1), type, false);
  }

  public StructField withType(DataType other) {
    return new StructField(name, other, named);
  }
}
