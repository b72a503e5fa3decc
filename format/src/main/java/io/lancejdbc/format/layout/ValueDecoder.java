package io.lancejdbc.format.layout;

import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.codec.Expander;
import io.lancejdbc.format.codec.FsstTable;
import io.lancejdbc.format.file.Bytes;
import io.lancejdbc.format.proto.Layouts.Compression;
import io.lancejdbc.format.value.Boxed;
import io.lancejdbc.format.value.BytesFormat;
import io.lancejdbc.format.value.FixedFormat;
import io.lancejdbc.format.value.FixedListFormat;
import io.lancejdbc.format.value.StructFormat;
import io.lancejdbc.format.value.ValueFormat;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/** Decodes values that are each compressed alone, as in a full-zip page or a packed struct. */
interface ValueDecoder {
  int VARIABLE = -1;
  String WRONG_WIDTH = "a page holds values of another type than its column";

  /** Returns the bytes of each stored value, or {@link #VARIABLE}. */
  int width();

  /** The column may keep the arrays of values whose width varies. */
  Column decode(Spans values) throws IOException;

  static ValueDecoder of(Compression compression, ValueFormat format, Leaf leaf)
      throws IOException {
    if (FixedLists.isNull(compression)) {
      return new NullElements(format);
    }
    if (format instanceof BytesFormat bytes) {
      return new Strings(expander(compression), bytes, leaf);
    }
    if (format instanceof StructFormat struct) {
      return PackedStructs.of(compression, struct, leaf);
    }
    if (compression.hasFixedSizeList() && format instanceof FixedListFormat lists) {
      return new FixedLists(compression, lists);
    }
    return Flat.of(Compressions.flatBits(compression, "values of type " + format.type()), format);
  }

  private static @Nullable Expander expander(Compression compression) throws IOException {
    Compression plain =
        compression.hasFsst() ? compression.getFsst().getValues() : Compressions.inner(compression);
    if (!plain.hasVariable()) {
      throw Compressions.misplaced(plain, "strings");
    }
    return compression.hasFsst()
        ? FsstTable.of(compression.getFsst().getSymbols().toByteArray())
        : Compressions.expander(compression);
  }

  /** Values as they are. */
  record Flat(FixedFormat format, @Override int width) implements ValueDecoder {
    /** A boolean takes a whole byte here. */
    static Flat of(long bits, ValueFormat format) throws MalformedFileException {
      if (!(format instanceof FixedFormat fixed)
          || bits != Bytes.holding(fixed.bits()) * Byte.SIZE) {
        throw new MalformedFileException(WRONG_WIDTH);
      }
      return new Flat(fixed, Compressions.bits(bits) / Byte.SIZE);
    }

    @Override
    public Column decode(Spans values) throws IOException {
      return format.at(values.data(), values.starts(), values.count(), values.nulls());
    }
  }

  /** No bytes, since all elements of a fixed-size list are NULL. */
  record NullElements(ValueFormat format) implements ValueDecoder {
    @Override
    public int width() {
      return 0;
    }

    @Override
    public Column decode(Spans values) {
      if (!(format instanceof FixedListFormat lists)) {
        return HeapColumn.repeat(format.type(), null, values.count());
      }
      Object nulls = Collections.nCopies(lists.size(), null);
      return Boxed.column(format.type(), values.count(), values.nulls(), row -> nulls);
    }
  }

  /** Strings, as they are or each compressed. */
  record Strings(@Nullable Expander expander, BytesFormat format, Leaf leaf)
      implements ValueDecoder {
    @Override
    public int width() {
      return VARIABLE;
    }

    @Override
    public Column decode(Spans values) throws IOException {
      int count = values.count();
      int[] starts = values.starts();
      int[] lengths = values.lengths();
      if (expander == null) {
        return format.column(values.data(), starts, lengths, count, values.nulls());
      }
      int used = 0;
      for (int i = 0; i < count; i++) {
        if (!values.isNull(i)) {
          long room = used + expander.maxSize(values.data(), starts[i], lengths[i]);
          byte[] out = leaf.scratch().text(leaf.context().allow(room, 1));
          lengths[i] = expander.expand(values.data(), starts[i], lengths[i], out, used);
        }
        starts[i] = used;
        used += lengths[i];
      }
      byte[] text = Arrays.copyOf(leaf.scratch().text(used), used);
      return format.column(text, starts, lengths, count, values.nulls());
    }
  }
}
