package io.lancejdbc.scan.random;

import java.util.List;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/**
 * What a writer can store in a file version. On each shape that is ruled out here, lance-core 7 or
 * Lance 13 fails, aborts or spoils the file. A field's parents are listed from the nearest.
 */
record Limits(boolean sdk, String version) {
  private static final int ZIPPED_BYTES = 256;
  private static final int MAX_PACKED_FIELD_BYTES = 32;

  boolean atLeast(String other) {
    return version.compareTo(other) >= 0;
  }

  boolean keepsNulls(Field field, List<Field> parents) {
    // Version 2.0 has no place for the validity of a struct.
    if (field.getType() instanceof ArrowType.Struct && !atLeast("2.1")) {
      return false;
    }
    return field.isNullable()
        && !(needsAValue(field, parents) && parents.stream().anyMatch(Limits::isList));
  }

  /**
   * If all its items are NULL, both panic on a matrix, and in 2.2 the SDK stores a vector as NULL.
   */
  boolean needsAValue(Field field, List<Field> parents) {
    return isInMatrix(field, parents)
        || (sdk
            && atLeast("2.2")
            && !parents.isEmpty()
            && isFixedList(parents.get(0))
            && !isStruct(field));
  }

  /** The SDK stores the first empty blob of a file of version 2.2 as it stores NULL. */
  boolean keepsEmptyBlobs() {
    return !sdk;
  }

  /** Tells whether an append may leave a column out. */
  boolean mayBeMissing(Field column) {
    return keepsNulls(column, List.of());
  }

  /** LanceDB refuses to append a vector that holds NaN. */
  boolean keepsNaN(List<Field> parents) {
    return sdk || parents.size() != 1 || !isFixedList(parents.get(0));
  }

  boolean allows(Field field, List<Field> parents) {
    return allowsType(field, parents)
        && (parents.stream().noneMatch(RandomSchema::isPacked) || allowsPacked(field, parents))
        && (parents.stream().noneMatch(Limits::isFixedList) || allowsInFixedList(field, parents));
  }

  /** A matrix that is not square is zipped with a wrong width. Wide and sparse ones are zipped. */
  boolean allowsChildren(Field field, List<Field> parents) {
    return !isFixedList(field)
        || !isFixedList(field.getChildren().get(0))
        || field.getType().equals(field.getChildren().get(0).getType())
        || !(isZipped(field)
            || bytes(field) >= ZIPPED_BYTES
            || parents.stream().anyMatch(Limits::isList));
  }

  private boolean allowsType(Field field, List<Field> parents) {
    ArrowType type = field.getType();
    boolean inList = parents.stream().anyMatch(Limits::isList);
    if (!atLeast("2.1") && field.getMetadata().containsValue("fsst")) {
      // In version 2.0, FSST panics on large strings, on dictionaries and on a page without values.
      return (type instanceof ArrowType.Utf8 || type instanceof ArrowType.Binary)
          && isPlain(field)
          && Leaves.extension(field).isEmpty()
          && !field.isNullable();
    }
    if (RandomSchema.isBlob(field)) {
      // Blobs cannot be zipped. They lie in structs only, and those of version 2.2 only after Lance
      // 7.
      return !isZipped(field)
          && parents.stream().allMatch(Limits::isStruct)
          && (parents.isEmpty() || !sdk || !atLeast("2.2"));
    }
    if (RandomSchema.isPacked(field)) {
      // A packed struct cannot be zipped or compressed, nor have a page without values in 2.0.
      return !isZipped(field)
          && !field.getMetadata().containsKey("lance-encoding:compression")
          && (atLeast("2.1") || !inList);
    }
    if (field.getDictionary() != null) {
      // The SDK cannot zip a dictionary, and zips sparse lists unasked.
      return !sdk || !atLeast("2.1") || !inList;
    }
    if (Leaves.extension(field).equals(Leaves.JSON)) {
      // Inside another type, the SDK stores the text where the schema promises binary JSON.
      return !sdk || parents.isEmpty();
    }
    if (Leaves.extension(field).equals(Leaves.BFLOAT16)) {
      // Lance 13 loses this extension inside a struct of version 2.0.
      return sdk || atLeast("2.1") || parents.stream().noneMatch(Limits::isStruct);
    }
    return switch (type.getTypeID()) {
      case Map -> atLeast("2.2");
      // The SDK cannot parse the name that it gives to a zone such as +00:00.
      case Timestamp ->
          !sdk || !String.valueOf(((ArrowType.Timestamp) type).getTimezone()).contains(":");
      // The NULLs of a struct cannot be pushed down to a field of the null type.
      case Null -> !atLeast("2.1") || parents.isEmpty() || isList(parents.get(0));
      // Lists of a fixed number of bits cannot be zipped.
      case Bool -> parents.stream().noneMatch(Limits::isFixedList) || !(isZipped(field) || inList);
      default -> true;
    };
  }

  /** A packed struct holds no NULL, bit or extension; before 2.2 only values of a small width. */
  private boolean allowsPacked(Field field, List<Field> parents) {
    if (field.isNullable()
        || field.getType() instanceof ArrowType.Bool
        || !Leaves.extension(field).isEmpty()
        || RandomSchema.isBlob(field)) {
      return false;
    }
    if (isFixedList(field)) {
      return RandomSchema.isPacked(parents.get(0)) && !version.equals("2.1");
    }
    return isPlain(field)
        && Leaves.width(field.getType()) <= MAX_PACKED_FIELD_BYTES
        && (Leaves.width(field.getType()) > 0 || atLeast("2.2"));
  }

  /** Items have a fixed width. Since 2.2 they may be structs, though not inside other lists. */
  private boolean allowsInFixedList(Field field, List<Field> parents) {
    if (RandomSchema.isBlob(field)) {
      return false;
    }
    if (!isFixedList(parents.get(0))) {
      // The writer puts NULLs in the lists that lie under a NULL.
      return !isList(field) || field.isNullable();
    }
    if (field.getType() instanceof ArrowType.Struct) {
      return atLeast("2.2")
          && !RandomSchema.isPacked(field)
          && parents.stream().skip(1).noneMatch(parent -> isList(parent) || isFixedList(parent));
    }
    return isFixedList(field)
        ? !isInMatrix(parents.get(0), parents.subList(1, parents.size()))
        : isPlain(field) && Leaves.width(field.getType()) > 0;
  }

  /** Returns the width of a fixed-size list of values, or else 0 or less. */
  private static int bytes(Field field) {
    if (field.getType() instanceof ArrowType.FixedSizeList list) {
      return list.getListSize() * bytes(field.getChildren().get(0));
    }
    return isPlain(field) ? Leaves.width(field.getType()) : 0;
  }

  private static boolean isPlain(Field field) {
    ArrowType type = field.getType();
    return !type.isComplex() && !(type instanceof ArrowType.Null) && field.getDictionary() == null;
  }

  private static boolean isInMatrix(Field field, List<Field> parents) {
    return RandomSchema.path(field, parents).stream()
            .takeWhile(each -> each == field || isFixedList(each))
            .filter(Limits::isFixedList)
            .count()
        > 1;
  }

  private static boolean isZipped(Field field) {
    return field.getMetadata().containsValue("fullzip");
  }

  private static boolean isStruct(Field field) {
    return field.getType() instanceof ArrowType.Struct;
  }

  private static boolean isFixedList(Field field) {
    return field.getType() instanceof ArrowType.FixedSizeList;
  }

  private static boolean isList(Field field) {
    return switch (field.getType().getTypeID()) {
      case List, LargeList, Map -> true;
      default -> false;
    };
  }
}
