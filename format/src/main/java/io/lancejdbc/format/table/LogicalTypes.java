package io.lancejdbc.format.table;

import com.google.common.primitives.Ints;
import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.arrow.FieldMetadata;
import io.lancejdbc.format.proto.Manifests.FieldEntry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.jspecify.annotations.Nullable;

/** The Arrow field that each of Lance's logical types stands for. */
final class LogicalTypes {
  private static final String EXTENSION_KEY = ArrowType.ExtensionType.EXTENSION_METADATA_KEY_NAME;
  private static final String BFLOAT16 = "lance.bfloat16";
  private static final String FIXED_LIST = "fixed_size_list:";
  private static final String DICTIONARY = "dict:";

  /** Bounds the nesting of fixed-size lists, and what a message quotes. */
  private static final int MAX_TYPE_LENGTH = 1_000;

  private static final int MAX_DECIMAL128_DIGITS = 38;
  private static final int MAX_DECIMAL256_DIGITS = 76;

  private long dictionaries;

  /** Returns a field of a type with parts, or null if the type has none. */
  static @Nullable Field nested(FieldEntry entry, List<Field> children)
      throws MalformedFileException {
    ArrowType type = nestedType(entry.getLogicalType());
    if (type == null) {
      return null;
    }
    if (!(type instanceof ArrowType.Struct)
        && (children.size() != 1
            || (type instanceof ArrowType.Map && children.get(0).getChildren().size() != 2))) {
      throw new MalformedFileException("the field " + entry.getName() + " has the wrong parts");
    }
    return new Field(
        entry.getName(), new FieldType(entry.getNullable(), type, null, metadata(entry)), children);
  }

  private static @Nullable ArrowType nestedType(String type) {
    return switch (type) {
      case "struct" -> ArrowType.Struct.INSTANCE;
      case "list", "list.struct" -> ArrowType.List.INSTANCE;
      case "large_list", "large_list.struct" -> ArrowType.LargeList.INSTANCE;
      case "map" -> new ArrowType.Map(false);
      default -> {
        String prefix = FIXED_LIST + "struct:";
        Integer size = type.startsWith(prefix) ? size(type.substring(prefix.length())) : null;
        yield size == null ? null : new ArrowType.FixedSizeList(size);
      }
    };
  }

  /** Returns a field whose parts, if it has any, have no ids. */
  Field leaf(FieldEntry entry) {
    String type = entry.getLogicalType();
    Field field =
        type.length() > MAX_TYPE_LENGTH
            ? null
            : leaf(entry.getName(), type, entry.getNullable(), metadata(entry));
    return field == null ? unknown(entry, type) : field;
  }

  private @Nullable Field leaf(
      String name, String type, boolean nullable, Map<String, String> metadata) {
    int last = type.lastIndexOf(':');
    if (type.startsWith(FIXED_LIST) && last >= FIXED_LIST.length()) {
      Integer size = size(type.substring(last + 1));
      Field item = leaf("item", type.substring(FIXED_LIST.length(), last), true, new HashMap<>());
      return size == null || item == null
          ? null
          : new Field(
              name,
              new FieldType(nullable, new ArrowType.FixedSizeList(size), null, metadata),
              List.of(item));
    }
    String values = type;
    DictionaryEncoding encoding = null;
    if (type.startsWith(DICTIONARY)) {
      int codes = type.lastIndexOf(':', last - 1);
      if (codes < DICTIONARY.length()
          || !(plain(type.substring(codes + 1, last)) instanceof ArrowType.Int codeType)) {
        return null;
      }
      values = type.substring(DICTIONARY.length(), codes);
      encoding = new DictionaryEncoding(dictionaries++, false, codeType);
    }
    switch (values) {
      case "blob" -> metadata.putIfAbsent(FieldMetadata.BLOB_KEY, "true");
      case "json" -> metadata.put(EXTENSION_KEY, "lance.json");
      case BFLOAT16 -> {
        metadata.put(EXTENSION_KEY, BFLOAT16);
        metadata.put(ArrowType.ExtensionType.EXTENSION_METADATA_KEY_METADATA, "");
      }
      default -> {}
    }
    ArrowType plain = plain(values);
    return plain == null
        ? null
        : new Field(name, new FieldType(nullable, plain, encoding, metadata), List.of());
  }

  /** Returns a field that can be listed, but not read. */
  static Field unknown(FieldEntry entry, String type) {
    Map<String, String> metadata = metadata(entry);
    metadata.put(
        FieldMetadata.UNKNOWN_TYPE_KEY,
        type.substring(0, Math.min(type.length(), MAX_TYPE_LENGTH)));
    return new Field(
        entry.getName(),
        new FieldType(entry.getNullable(), ArrowType.Null.INSTANCE, null, metadata),
        List.of());
  }

  private static Map<String, String> metadata(FieldEntry entry) {
    Map<String, String> metadata = Pairs.ofBytes(entry.getMetadataList());
    if (!entry.getExtensionName().isEmpty()) {
      metadata.put(EXTENSION_KEY, entry.getExtensionName());
    }
    return metadata;
  }

  private static @Nullable ArrowType plain(String type) {
    return switch (type) {
      case "null" -> ArrowType.Null.INSTANCE;
      case "bool" -> ArrowType.Bool.INSTANCE;
      case "int8", "int16", "int32", "int64" ->
          new ArrowType.Int(Integer.parseInt(type.substring("int".length())), true);
      case "uint8", "uint16", "uint32", "uint64" ->
          new ArrowType.Int(Integer.parseInt(type.substring("uint".length())), false);
      case "halffloat" -> new ArrowType.FloatingPoint(FloatingPointPrecision.HALF);
      case "float" -> new ArrowType.FloatingPoint(FloatingPointPrecision.SINGLE);
      case "double" -> new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE);
      case "string" -> ArrowType.Utf8.INSTANCE;
      case "large_string" -> ArrowType.LargeUtf8.INSTANCE;
      case "binary" -> ArrowType.Binary.INSTANCE;
      case "large_binary", "blob", "json" -> ArrowType.LargeBinary.INSTANCE;
      case BFLOAT16 -> new ArrowType.FixedSizeBinary(Short.BYTES);
      case "date32:day" -> new ArrowType.Date(DateUnit.DAY);
      case "date64:ms" -> new ArrowType.Date(DateUnit.MILLISECOND);
      case "time32:s" -> new ArrowType.Time(TimeUnit.SECOND, Integer.SIZE);
      case "time32:ms" -> new ArrowType.Time(TimeUnit.MILLISECOND, Integer.SIZE);
      case "time64:us" -> new ArrowType.Time(TimeUnit.MICROSECOND, Long.SIZE);
      case "time64:ns" -> new ArrowType.Time(TimeUnit.NANOSECOND, Long.SIZE);
      default -> parameterized(type);
    };
  }

  private static @Nullable ArrowType parameterized(String type) {
    // The third part is the rest: a zone may hold a colon.
    String[] parts = type.split(":", 3);
    if (parts.length < 2) {
      return null;
    }
    String rest = parts.length == 3 ? parts[2] : "";
    TimeUnit unit = unit(parts[1]);
    Integer size = size(parts[1]);
    return switch (parts[0]) {
      case "timestamp" ->
          unit == null
              ? null
              : new ArrowType.Timestamp(unit, rest.isEmpty() || rest.equals("-") ? null : rest);
      case "duration" -> unit == null || !rest.isEmpty() ? null : new ArrowType.Duration(unit);
      case "fixed_size_binary" ->
          size == null || !rest.isEmpty() ? null : new ArrowType.FixedSizeBinary(size);
      case "decimal" -> size == null ? null : decimal(size, rest.split(":", 2));
      default -> null;
    };
  }

  private static @Nullable ArrowType decimal(int bits, String[] digits) {
    int maxDigits =
        switch (bits) {
          case 128 -> MAX_DECIMAL128_DIGITS;
          case 256 -> MAX_DECIMAL256_DIGITS;
          default -> 0;
        };
    Integer precision = size(digits[0]);
    Integer scale = digits.length == 2 ? Ints.tryParse(digits[1]) : null;
    return precision == null
            || scale == null
            || precision < 1
            || precision > maxDigits
            || scale != scale.byteValue()
        ? null
        : new ArrowType.Decimal(precision, scale, bits);
  }

  private static @Nullable TimeUnit unit(String unit) {
    return switch (unit) {
      case "s" -> TimeUnit.SECOND;
      case "ms" -> TimeUnit.MILLISECOND;
      case "us" -> TimeUnit.MICROSECOND;
      case "ns" -> TimeUnit.NANOSECOND;
      default -> null;
    };
  }

  private static @Nullable Integer size(String digits) {
    Integer size = Ints.tryParse(digits);
    return size == null || size < 0 ? null : size;
  }
}
