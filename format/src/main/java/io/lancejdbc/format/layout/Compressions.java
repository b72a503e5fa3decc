package io.lancejdbc.format.layout;

import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.UnsupportedFormatException;
import io.lancejdbc.format.codec.Expander;
import io.lancejdbc.format.codec.Lz4;
import io.lancejdbc.format.codec.Zstandard;
import io.lancejdbc.format.file.Expect;
import io.lancejdbc.format.proto.Layouts.Compression;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads the descriptions of compressions, and refuses those that are not known. */
final class Compressions {
  private static final int LZ4 = 1;
  private static final int ZSTANDARD = 2;

  private Compressions() {}

  /** Fails if any part of a description has a field that only a newer Lance knows. */
  static Compression checked(Compression compression) throws IOException {
    for (int number : compression.getUnknownFields().asMap().keySet()) {
      throw new UnsupportedFormatException("compressive encoding " + number);
    }
    String name = "the encoding " + name(compression);
    List<Compression> parts =
        switch (compression.getKindCase()) {
          case FLAT -> none(compression.getFlat(), name);
          case CONSTANT -> none(compression.getConstant(), name);
          case INLINE_BITPACKING -> none(compression.getInlineBitpacking(), name);
          case VARIABLE -> List.of(Expect.known(compression.getVariable(), name).getOffsets());
          case OUT_OF_LINE_BITPACKING ->
              List.of(Expect.known(compression.getOutOfLineBitpacking(), name).getPacked());
          case FSST -> List.of(Expect.known(compression.getFsst(), name).getValues());
          case RLE ->
              List.of(
                  Expect.known(compression.getRle(), name).getValues(),
                  compression.getRle().getLengths());
          case BYTE_STREAM_SPLIT ->
              List.of(Expect.known(compression.getByteStreamSplit(), name).getValues());
          case GENERAL -> List.of(Expect.known(compression.getGeneral(), name).getValues());
          case FIXED_SIZE_LIST ->
              List.of(Expect.known(compression.getFixedSizeList(), name).getValues());
          case PACKED_STRUCT ->
              List.of(Expect.known(compression.getPackedStruct(), name).getValues());
          case VARIABLE_PACKED_STRUCT ->
              fields(Expect.known(compression.getVariablePackedStruct(), name), name);
          case KIND_NOT_SET -> throw new MalformedFileException("a page names no encoding");
        };
    for (Compression part : parts) {
      checked(part);
    }
    return compression;
  }

  private static List<Compression> none(com.google.protobuf.Message leaf, String name)
      throws IOException {
    Expect.known(leaf, name);
    return List.of();
  }

  private static List<Compression> fields(Compression.VariablePackedStruct struct, String name)
      throws IOException {
    List<Compression> fields = new ArrayList<>();
    for (Compression.PackedField field : struct.getFieldsList()) {
      fields.add(Expect.known(field, name).getValues());
    }
    return fields;
  }

  /** Returns the error for a known compression in a place where Lance has not used it so far. */
  static UnsupportedFormatException misplaced(Compression compression, String place) {
    return new UnsupportedFormatException("the encoding " + name(compression) + " for " + place);
  }

  private static String name(Compression compression) {
    return compression.getKindCase().name().toLowerCase(Locale.ROOT);
  }

  static int flatBits(Compression compression, String place) throws IOException {
    if (!compression.hasFlat()) {
      throw misplaced(compression, place);
    }
    return bits(compression.getFlat().getBits());
  }

  static int bits(long stored) throws MalformedFileException {
    return Expect.atMost(stored, Integer.MAX_VALUE, "values have an impossible width");
  }

  /** Returns the bytes of an offset or a length. */
  static int offsetBytes(long bits) throws MalformedFileException {
    Expect.that(bits == Integer.SIZE || bits == Long.SIZE, "offsets have an impossible width");
    return (int) bits / Byte.SIZE;
  }

  /** Returns what undoes the general compression around an encoding, or null if it has none. */
  static @Nullable Expander expander(Compression compression) throws IOException {
    if (!compression.hasGeneral()) {
      return null;
    }
    int scheme = Expect.known(compression.getGeneral().getCodec(), "a codec").getScheme();
    Expect.that(scheme > 0, "a page names no compression scheme");
    return switch (scheme) {
      case LZ4 -> new Lz4();
      case ZSTANDARD -> new Zstandard();
      default -> throw new UnsupportedFormatException("compression scheme " + scheme);
    };
  }

  /** Returns an encoding without the general compression around it. */
  static Compression inner(Compression compression) {
    return compression.hasGeneral() ? compression.getGeneral().getValues() : compression;
  }
}
