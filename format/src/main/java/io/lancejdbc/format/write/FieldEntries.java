package io.lancejdbc.format.write;

import com.google.common.base.Utf8;
import com.google.common.primitives.Ints;
import com.google.protobuf.ByteString;
import io.lancejdbc.engine.arrow.ArrowTypes;
import io.lancejdbc.format.UnsupportedFormatException;
import io.lancejdbc.format.arrow.FieldKinds;
import io.lancejdbc.format.proto.Manifests.BytesPair;
import io.lancejdbc.format.proto.Manifests.FieldEntry;
import io.lancejdbc.format.table.SchemaField;
import java.sql.Date;
import java.sql.Struct;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/** Turns Arrow fields into the list that a manifest or a data file has. */
public final class FieldEntries {
  private static final int NO_PARENT = -1;
  private static final Set<String> TRUE = Set.of("true", "1", "yes");

  // How file version 0.1 would encode a field. Lance still records that.
  private static final int PLAIN = 1;
  private static final int VARIABLE = 2;
  private static final int DICTIONARY = 3;

  private FieldEntries() {}

  /** Gives ids to new columns as Lance does: in order, and each parent before its children. */
  public static List<SchemaField> numbered(List<Field> columns, int firstId) {
    return numbered(columns, new AtomicInteger(firstId));
  }

  private static List<SchemaField> numbered(List<Field> fields, AtomicInteger nextId) {
    List<SchemaField> numbered = new ArrayList<>();
    for (Field field : fields) {
      int id = nextId.getAndIncrement();
      boolean plainList =
          ArrowTypes.storage(field) instanceof ArrowType.FixedSizeList && !holdsStructs(field);
      List<SchemaField> children = plainList ? List.of() : numbered(field.getChildren(), nextId);
      numbered.add(new SchemaField(id, field, children));
    }
    return numbered;
  }

  /** Returns the entries of new columns. */
  public static List<FieldEntry> of(List<Field> columns, int firstId)
      throws UnsupportedFormatException {
    return of(numbered(columns, firstId));
  }

  /** Returns the entries of columns that have their ids. */
  public static List<FieldEntry> of(List<SchemaField> columns) throws UnsupportedFormatException {
    List<FieldEntry> entries = new ArrayList<>();
    for (SchemaField column : columns) {
      add(column, NO_PARENT, entries);
    }
    return entries;
  }

  private static void add(SchemaField numbered, int parent, List<FieldEntry> entries)
      throws UnsupportedFormatException {
    Field field = FieldKinds.withBinaryJson(numbered.field());
    Map<String, String> metadata = field.getMetadata();
    FieldEntry.Builder entry =
        FieldEntry.newBuilder()
            .setName(field.getName())
            .setId(numbered.id())
            .setParentId(numbered.id() < 0 ? NO_PARENT : parent)
            .setLogicalType(logicalType(field))
            .setNullable(field.isNullable())
            .setLegacyEncoding(legacyEncoding(field))
            .setExtensionName(ArrowTypes.extension(field));
    new TreeMap<>(metadata)
        .forEach(
            (key, value) ->
                entry.addMetadata(
                    BytesPair.newBuilder().setKey(key).setValue(ByteString.copyFromUtf8(value))));
    Integer position = Ints.tryParse(metadata.getOrDefault(FieldKinds.KEY_POSITION, ""));
    if (position != null && position >= 0) {
      entry.setPrimaryKey(true).setKeyPosition(position);
    } else {
      String key = metadata.getOrDefault(FieldKinds.PRIMARY_KEY, "");
      entry.setPrimaryKey(TRUE.contains(key.toLowerCase(Locale.ROOT)));
    }
    entries.add(entry.build());
    for (SchemaField child : numbered.children()) {
      add(child, numbered.id(), entries);
    }
  }

  private static int legacyEncoding(Field field) {
    if (field.getDictionary() != null) {
      return DICTIONARY;
    }
    return switch (ArrowTypes.storage(field).getTypeID()) {
      case Utf8, LargeUtf8, Binary, LargeBinary -> VARIABLE;
      case Struct, Null -> 0;
      default -> PLAIN;
    };
  }

  private static String logicalType(Field field) throws UnsupportedFormatException {
    if (ArrowTypes.extension(field).equals(FieldKinds.BINARY_JSON)) {
      return "json";
    }
    ArrowType type = ArrowTypes.storage(field);
    String name =
        switch (type.getTypeID()) {
          case List -> holdsStructs(field) ? "list.struct" : "list";
          case LargeList -> holdsStructs(field) ? "large_list.struct" : "large_list";
          case FixedSizeList -> {
            Field element = field.getChildren().get(0);
            boolean bfloat = ArrowTypes.extension(element).equals(FieldKinds.BFLOAT16);
            yield "fixed_size_list:"
                + (bfloat ? FieldKinds.BFLOAT16 : logicalType(element))
                + ":"
                + ((ArrowType.FixedSizeList) type).getListSize();
          }
          default -> name(type);
        };
    return field.getDictionary() == null
        ? name
        : "dict:" + name + ":" + name(field.getDictionary().getIndexType()) + ":false";
  }

  private static boolean holdsStructs(Field list) {
    return ArrowTypes.storage(list.getChildren().get(0)) instanceof ArrowType.Struct;
  }

  private static String name(ArrowType type) throws UnsupportedFormatException {
    int bits = FixedValues.bits(type);
    return switch (type.getTypeID()) {
      case Null -> "null";
      case Bool -> "bool";
      case Int -> (((ArrowType.Int) type).getIsSigned() ? "int" : "uint") + bits;
      case FloatingPoint ->
          bits == Double.SIZE ? "double" : bits == Float.SIZE ? "float" : "halffloat";
      case Decimal -> {
        ArrowType.Decimal decimal = (ArrowType.Decimal) type;
        yield "decimal:" + bits + ":" + decimal.getPrecision() + ":" + decimal.getScale();
      }
      case Utf8 -> "string";
      case LargeUtf8 -> "large_string";
      case Binary -> "binary";
      case LargeBinary -> "large_binary";
      case FixedSizeBinary -> "fixed_size_binary:" + bits / Byte.SIZE;
      case Date -> bits == Integer.SIZE ? "date32:day" : "date64:ms";
      case Time -> "time" + bits + ":" + name(((ArrowType.Time) type).getUnit());
      case Timestamp -> {
        ArrowType.Timestamp timestamp = (ArrowType.Timestamp) type;
        String zone = timestamp.getTimezone();
        yield "timestamp:"
            + name(timestamp.getUnit())
            + ":"
            + (zone == null || zone.isEmpty() ? "-" : zone);
      }
      case Duration -> "duration:" + name(((ArrowType.Duration) type).getUnit());
      case Struct -> "struct";
      case Map -> "map";
      default -> throw new UnsupportedFormatException("the Arrow type " + type);
    };
  }

  private static String name(TimeUnit unit) {
    return switch (unit) {
      case SECOND -> "s";
      case MILLISECOND -> "ms";
      case MICROSECOND -> "us";
      case NANOSECOND -> "ns";
    };
  }
}
