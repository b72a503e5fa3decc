package io.lancejdbc.scan.random;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;

/** Makes nested fields over every type that Lance stores, with its encoding settings. */
final class RandomSchema {
  static final String KEY = "key";

  /** Settings that belong together are joined by commas. */
  static final List<String> SETTINGS =
      List.of(
          "",
          "compression=none",
          "compression=lz4",
          "compression=zstd",
          "compression=zstd,compression-level=9",
          "compression=fsst",
          "bss=on,compression=lz4",
          "bss=on,compression=zstd",
          "bss=off,compression=zstd",
          "rle-threshold=0",
          "rle-threshold=1",
          "dict-divisor=1,dict-size-ratio=1",
          "dict-divisor=100000",
          "dict-values-compression=none",
          "dict-values-compression=lz4",
          "dict-values-compression=zstd,dict-values-compression-level=5",
          "minichunk-size=512",
          "minichunk-size=30000",
          "minichunk-size=200000",
          "structural-encoding=miniblock",
          "structural-encoding=fullzip",
          "structural-encoding=fullzip,compression=zstd",
          "structural-encoding=fullzip,compression=fsst");

  private static final String PREFIX = "lance-encoding:";
  private static final String EXTENSION = ArrowType.ExtensionType.EXTENSION_METADATA_KEY_NAME;
  private static final String STRUCT_BLOB = "lance.blob.v2";
  private static final List<ArrowType> STRINGS =
      List.of(
          ArrowType.Utf8.INSTANCE,
          ArrowType.Utf8.INSTANCE,
          ArrowType.LargeUtf8.INSTANCE,
          ArrowType.Binary.INSTANCE,
          ArrowType.LargeBinary.INSTANCE);

  private final Dice dice;
  private final Limits limits;
  private final Map<String, String> settings = new HashMap<>();
  private long dictionaries;

  RandomSchema(Dice dice, Limits limits) {
    this.dice = dice;
    this.limits = limits;
  }

  static boolean isBlob(Field field) {
    return Leaves.extension(field).equals(STRUCT_BLOB)
        || field.getMetadata().containsKey(PREFIX + "blob");
  }

  static boolean isPacked(Field field) {
    return field.getMetadata().containsKey(PREFIX + "packed");
  }

  /** Returns the parents of a field's children. */
  static List<Field> path(Field field, List<Field> parents) {
    return Stream.concat(Stream.of(field), parents.stream()).toList();
  }

  /** Returns a column with a setting, and at times another. */
  Field column(String name, String setting, int depth) {
    settings.clear();
    for (String each : ((dice.oneIn(3) ? dice.any(SETTINGS) : "") + "," + setting).split(",", -1)) {
      if (!each.isEmpty()) {
        settings.put(PREFIX + each.split("=", -1)[0], each.split("=", -1)[1]);
      }
    }
    return field(name, List.of(), depth);
  }

  private Field field(String name, List<Field> parents, int depth) {
    while (true) {
      Field field = depth > 0 && !dice.oneIn(5) ? container(name, parents) : leaf(name);
      if (limits.allows(field, parents)) {
        Field whole =
            field.getType().isComplex() && !isBlob(field) ? filled(field, parents, depth) : field;
        if (limits.allowsChildren(whole, parents)) {
          return whole;
        }
      }
    }
  }

  private Field container(String name, List<Field> parents) {
    return switch (dice.below(12)) {
      case 0, 1, 2 -> of(name, ArrowType.List.INSTANCE);
      case 3 -> of(name, ArrowType.LargeList.INSTANCE);
      case 4, 5 ->
          of(name, new ArrowType.FixedSizeList(dice.any(1, 2, 3, parents.isEmpty() ? 70 : 5)));
      case 6, 7 -> of(name, new ArrowType.Map(false));
      case 8 -> of(name, ArrowType.Struct.INSTANCE, Map.of(PREFIX + "packed", "true"));
      default -> of(name, ArrowType.Struct.INSTANCE);
    };
  }

  private Field filled(Field field, List<Field> parents, int depth) {
    List<Field> path = path(field, parents);
    List<Field> children =
        switch (field.getType().getTypeID()) {
          case Struct -> RandomColumn.list(1 + dice.below(3), i -> field("f" + i, path, depth - 1));
          case Map -> {
            ArrowType key = dice.any(List.of(ArrowType.Utf8.INSTANCE, new ArrowType.Int(32, true)));
            List<Field> entry =
                List.of(Field.notNullable(KEY, key), field("value", path, depth - 1));
            yield List.of(
                new Field("entries", FieldType.notNullable(ArrowType.Struct.INSTANCE), entry));
          }
          default -> List.of(field("item", path, depth - 1));
        };
    return new Field(field.getName(), field.getFieldType(), children);
  }

  private Field leaf(String name) {
    TimeUnit unit = dice.any(List.of(TimeUnit.values()));
    return switch (dice.below(28)) {
      case 0, 1 -> of(name, ArrowType.Bool.INSTANCE);
      case 2, 3, 4, 5, 6 -> of(name, integer());
      case 7, 8, 9 ->
          of(name, new ArrowType.FloatingPoint(dice.any(List.of(FloatingPointPrecision.values()))));
      case 10 ->
          of(
              name,
              new ArrowType.FixedSizeBinary(2),
              Map.of(
                  EXTENSION,
                  Leaves.BFLOAT16,
                  ArrowType.ExtensionType.EXTENSION_METADATA_KEY_METADATA,
                  ""));
      case 11 -> of(name, new ArrowType.Decimal(dice.any(9, 18, 38), dice.any(0, 3), 128));
      case 12 -> of(name, new ArrowType.Decimal(dice.any(18, 38, 76), dice.any(0, 10), 256));
      case 13 -> of(name, new ArrowType.Date(dice.any(List.of(DateUnit.values()))));
      case 14 ->
          of(name, new ArrowType.Time(unit, unit.compareTo(TimeUnit.MICROSECOND) < 0 ? 32 : 64));
      case 15 -> of(name, new ArrowType.Timestamp(unit, null));
      case 16 ->
          of(
              name,
              new ArrowType.Timestamp(
                  unit, dice.any(List.of("UTC", "Asia/Tokyo", "+00:00", "-03:30"))));
      case 17 -> of(name, new ArrowType.Duration(unit));
      case 18 -> new Field(name, FieldType.nullable(ArrowType.Null.INSTANCE), null);
      case 19 -> of(name, new ArrowType.FixedSizeBinary(dice.any(1, 3, 16, 300)));
      case 20 -> of(name, ArrowType.Utf8.INSTANCE, Map.of(EXTENSION, Leaves.JSON));
      case 21 -> dictionary(name);
      case 22 -> blob(name);
      default -> of(name, dice.any(STRINGS));
    };
  }

  private ArrowType.Int integer() {
    return new ArrowType.Int(dice.any(8, 16, 32, 64), dice.oneIn(2));
  }

  private Field dictionary(String name) {
    ArrowType values = dice.oneIn(4) ? integer() : dice.any(STRINGS);
    DictionaryEncoding codes = new DictionaryEncoding(dictionaries++, false, integer());
    return new Field(name, new FieldType(true, values, codes, settings), null);
  }

  /**
   * The thresholds send the longer blobs to a shared file, and the longest to files of their own.
   */
  private Field blob(String name) {
    if (!limits.atLeast("2.2")) {
      return of(name, ArrowType.LargeBinary.INSTANCE, Map.of(PREFIX + "blob", "true"));
    }
    Map<String, String> metadata =
        Map.of(
            EXTENSION,
            STRUCT_BLOB,
            PREFIX + "blob-inline-size-threshold",
            dice.any(List.of("30", "65536")),
            PREFIX + "blob-dedicated-size-threshold",
            dice.any(List.of("4990", "90000")));
    return new Field(
        name,
        new FieldType(true, ArrowType.Struct.INSTANCE, null, metadata),
        List.of(
            Field.nullable("data", ArrowType.LargeBinary.INSTANCE),
            Field.nullable("uri", ArrowType.Utf8.INSTANCE)));
  }

  private Field of(String name, ArrowType type) {
    return of(name, type, Map.of());
  }

  private Field of(String name, ArrowType type, Map<String, String> own) {
    Map<String, String> metadata = new HashMap<>(settings);
    metadata.putAll(own);
    return new Field(name, new FieldType(!dice.oneIn(6), type, null, metadata), null);
  }
}
