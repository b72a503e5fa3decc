package io.lancejdbc.format.array;

import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.UnsupportedFormatException;
import io.lancejdbc.format.file.Expect;
import io.lancejdbc.format.file.StoredColumn;
import io.lancejdbc.format.file.StoredPage;
import io.lancejdbc.format.proto.ArrayEncodings.ArrayEncoding;
import io.lancejdbc.format.proto.ArrayEncodings.ColumnEncoding;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

/** Reads the descriptions of pages and columns, and refuses those that are not known. */
final class Encodings {
  static final String WRONG_WIDTH = "a page's values do not have the width of their type";

  private Encodings() {}

  static ArrayEncoding of(StoredPage page) throws IOException {
    ArrayEncoding encoding =
        ArrayEncoding.parseFrom(page.description("/lance.encodings.ArrayEncoding"));
    check(encoding);
    return encoding;
  }

  /** Fails if any part of a description has a field that only a newer Lance knows. */
  private static void check(ArrayEncoding encoding) throws IOException {
    for (int number : encoding.getUnknownFields().asMap().keySet()) {
      throw new UnsupportedFormatException("array encoding " + number);
    }
    for (ArrayEncoding part : parts(encoding, name(encoding))) {
      check(part);
    }
  }

  private static List<ArrayEncoding> parts(ArrayEncoding encoding, String name) throws IOException {
    return switch (encoding.getKindCase()) {
      case FLAT -> {
        Expect.known(encoding.getFlat().getCodec(), name);
        yield leaf(Expect.known(encoding.getFlat(), name).getBuffer(), name);
      }
      case BITPACKED -> leaf(Expect.known(encoding.getBitpacked(), name).getBuffer(), name);
      case BITPACKED_LANES ->
          leaf(Expect.known(encoding.getBitpackedLanes(), name).getBuffer(), name);
      case STRUCT -> leaf(encoding.getStruct(), name);
      case NULLABLE -> parts(Expect.known(encoding.getNullable(), name), name);
      case FIXED_SIZE_LIST -> List.of(Expect.known(encoding.getFixedSizeList(), name).getItems());
      case LIST -> List.of(Expect.known(encoding.getList(), name).getEnds());
      case BINARY ->
          List.of(
              Expect.known(encoding.getBinary(), name).getEnds(),
              encoding.getBinary().getContent());
      case DICTIONARY ->
          List.of(
              Expect.known(encoding.getDictionary(), name).getCodes(),
              encoding.getDictionary().getEntries());
      case FSST -> List.of(Expect.known(encoding.getFsst(), name).getStrings());
      case PACKED_STRUCT -> Expect.known(encoding.getPackedStruct(), name).getFieldsList();
      case FIXED_SIZE_BINARY ->
          List.of(Expect.known(encoding.getFixedSizeBinary(), name).getContent());
      case KIND_NOT_SET -> throw new MalformedFileException("a page names no encoding");
    };
  }

  private static List<ArrayEncoding> parts(ArrayEncoding.Nullable nullable, String name)
      throws IOException {
    return switch (nullable.getNullsCase()) {
      case NONE -> List.of(Expect.known(nullable.getNone(), name).getValues());
      case SOME ->
          List.of(
              Expect.known(nullable.getSome(), name).getValidity(), nullable.getSome().getValues());
      case ALL -> leaf(nullable.getAll(), name);
      case NULLS_NOT_SET -> throw new MalformedFileException("a page names no encoding");
    };
  }

  private static List<ArrayEncoding> leaf(com.google.protobuf.Message message, String name)
      throws IOException {
    Expect.known(message, name);
    return List.of();
  }

  /** Returns an encoding without the wrappers which say that it has no NULL. */
  static ArrayEncoding bare(ArrayEncoding encoding) {
    return encoding.getNullable().hasNone()
        ? bare(encoding.getNullable().getNone().getValues())
        : encoding;
  }

  /** Returns an encoding that must be flat, with values of some width and no NULL. */
  static ArrayEncoding.Flat flat(ArrayEncoding encoding, long bits, String place)
      throws IOException {
    ArrayEncoding bare = bare(encoding);
    if (!bare.hasFlat()) {
      throw misplaced(bare, place);
    }
    Expect.that(bare.getFlat().getBits() == bits, WRONG_WIDTH);
    return bare.getFlat();
  }

  /** Returns the bytes of a value, which must fill them. */
  static int bytes(long bits) throws MalformedFileException {
    Expect.that(bits % Byte.SIZE == 0, WRONG_WIDTH);
    return Expect.atMost(bits / Byte.SIZE, Integer.MAX_VALUE, WRONG_WIDTH);
  }

  /** Returns the error for a known encoding in a place where Lance has not used it. */
  static UnsupportedFormatException misplaced(ArrayEncoding encoding, String place) {
    return new UnsupportedFormatException(name(encoding) + " for " + place);
  }

  private static String name(ArrayEncoding encoding) {
    return "the encoding " + encoding.getKindCase().name().toLowerCase(Locale.ROOT);
  }

  /** Tells whether a column describes blobs that lie elsewhere in its file. */
  static boolean holdsBlobs(StoredColumn column) throws IOException {
    if (column.encoding().hasDeferred()) {
      throw new UnsupportedFormatException("a deferred encoding");
    }
    return holdsBlobs(
        ColumnEncoding.parseFrom(column.encoding().getDirect().getDescription().getValue()));
  }

  private static boolean holdsBlobs(ColumnEncoding encoding) throws IOException {
    for (int number : encoding.getUnknownFields().asMap().keySet()) {
      throw new UnsupportedFormatException("column encoding " + number);
    }
    return switch (encoding.getKindCase()) {
      case VALUES, KIND_NOT_SET -> false;
      case ZONE_INDEX ->
          holdsBlobs(Expect.known(encoding.getZoneIndex(), "a zone index").getInner());
      case BLOB -> {
        Expect.that(
            !holdsBlobs(Expect.known(encoding.getBlob(), "a blob column").getInner()),
            "blobs are described by blobs");
        yield true;
      }
    };
  }
}
