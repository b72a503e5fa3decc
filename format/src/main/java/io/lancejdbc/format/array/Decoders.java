package io.lancejdbc.format.array;

import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.format.UnsupportedFormatException;
import io.lancejdbc.format.codec.FsstTable;
import io.lancejdbc.format.file.Expect;
import io.lancejdbc.format.proto.ArrayEncodings.ArrayEncoding;
import io.lancejdbc.format.value.BytesFormat;
import io.lancejdbc.format.value.FixedFormat;
import io.lancejdbc.format.value.FixedListFormat;
import io.lancejdbc.format.value.ValueFormat;
import java.io.IOException;

/** Builds the decoder of a page from its tree of encodings. */
final class Decoders {
  private final Page page;
  private final boolean declaredDictionary;

  private interface Inner {
    Values of(ArrayEncoding encoding) throws IOException;
  }

  /** Takes whether the schema declares the field as a dictionary. */
  Decoders(Page page, boolean declaredDictionary) {
    this.page = page;
    this.declaredDictionary = declaredDictionary;
  }

  Values of(ValueFormat format) throws IOException {
    return values(page.encoding(), format, page.stored().rows());
  }

  private Values values(ArrayEncoding encoding, ValueFormat format, long count) throws IOException {
    return nullable(encoding, format.type(), inner -> present(inner, format, count));
  }

  private Values nullable(ArrayEncoding wrapped, DataType type, Inner inner) throws IOException {
    ArrayEncoding encoding = Encodings.bare(wrapped);
    if (!encoding.hasNullable()) {
      return inner.of(encoding);
    }
    if (encoding.getNullable().hasAll()) {
      return new NullValues(type);
    }
    ArrayEncoding.SomeNulls some = encoding.getNullable().getSome();
    PageBuffer bitmap = page.buffer(Encodings.flat(some.getValidity(), 1, "a validity bitmap"));
    return new NullableValues(
        new Words.Packed(bitmap, 1, 1, false), nullable(some.getValues(), type, inner));
  }

  private Values present(ArrayEncoding encoding, ValueFormat format, long count)
      throws IOException {
    if (encoding.hasDictionary()) {
      return dictionary(encoding.getDictionary(), format);
    }
    if (format instanceof BytesFormat bytes) {
      return strings(encoding, bytes, count);
    }
    if (format instanceof FixedListFormat list && encoding.hasFixedSizeList()) {
      return fixedLists(encoding.getFixedSizeList(), list, count);
    }
    if (format instanceof FixedFormat fixed) {
      return fixed(encoding, fixed);
    }
    if (!encoding.hasPackedStruct()) {
      throw Encodings.misplaced(encoding, "a packed struct");
    }
    return PackedValues.of(encoding, format, page);
  }

  private Values fixed(ArrayEncoding encoding, FixedFormat format) throws IOException {
    if (encoding.hasFlat() && format.bits() != 1) {
      ArrayEncoding.Flat flat = Encodings.flat(encoding, format.bits(), "values");
      return new FlatValues(page.buffer(flat), Encodings.bytes(format.bits()), format);
    }
    Words words = Words.of(encoding, page);
    Expect.that(words.bits() == format.bits() && format.fitsWord(), Encodings.WRONG_WIDTH);
    return new WordValues(words, format::fromWords);
  }

  private Values fixedLists(ArrayEncoding.FixedSizeList list, FixedListFormat format, long count)
      throws IOException {
    if (list.getHasValidity()) {
      throw new UnsupportedFormatException("a fixed-size list with a validity of its own");
    }
    Expect.that(
        list.getSize() == format.size() && format.bits() / Byte.SIZE <= Integer.MAX_VALUE,
        Encodings.WRONG_WIDTH);
    Values elements = values(list.getItems(), format.element(), count * format.size());
    return new FixedListValues(format, elements, page.context());
  }

  private Values strings(ArrayEncoding encoding, BytesFormat format, long count)
      throws IOException {
    if (encoding.hasFixedSizeBinary()) {
      long bits = (long) encoding.getFixedSizeBinary().getWidth() * Byte.SIZE;
      return nullable(
          encoding.getFixedSizeBinary().getContent(),
          format.type(),
          inner ->
              new FlatValues(
                  page.buffer(Encodings.flat(inner, bits, "strings of one length")),
                  Encodings.bytes(bits),
                  format));
    }
    FsstTable symbols =
        encoding.hasFsst() ? FsstTable.of(encoding.getFsst().getSymbols().toByteArray()) : null;
    return nullable(
        encoding.hasFsst() ? encoding.getFsst().getStrings() : encoding,
        format.type(),
        inner -> {
          if (!inner.hasBinary()) {
            throw Encodings.misplaced(inner, "strings");
          }
          return new StringValues(inner.getBinary(), symbols, format, count, page);
        });
  }

  private Values dictionary(ArrayEncoding.Dictionary dictionary, ValueFormat format)
      throws IOException {
    Values codes =
        nullable(
            dictionary.getCodes(),
            DataType.BIGINT,
            inner ->
                new WordValues(
                    Words.of(inner, page),
                    (words, count, nulls) -> new LongColumn(DataType.BIGINT, count, words, nulls)));
    int size =
        Expect.atMost(dictionary.getSize(), Integer.MAX_VALUE, "a dictionary has too many entries");
    Values entries = values(dictionary.getEntries(), format, size);
    return new DictionaryValues(codes, entries, size, !declaredDictionary, format, page);
  }
}
