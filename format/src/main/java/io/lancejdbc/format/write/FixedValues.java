package io.lancejdbc.format.write;

import io.lancejdbc.engine.arrow.ArrowTypes;
import io.lancejdbc.format.UnsupportedFormatException;
import io.lancejdbc.format.proto.Layouts.Compression;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.TypeLayout;
import org.apache.arrow.vector.complex.FixedSizeListVector;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/**
 * Values of one width, which may be fixed-size lists. Those carry the validity of their elements
 * beside the data, in a page where some element is NULL.
 */
class FixedValues implements Values {
  /** The size of each level of lists, from the outermost. */
  private final List<Integer> dimensions;

  private final int elementBits;
  private final List<Plane> validity = new ArrayList<>();
  private final Plane data;

  /** What a page stores: the data, after the validity if that is needed. */
  private List<Plane> stored;

  FixedValues(int bits) {
    this(List.of(), bits);
  }

  private FixedValues(List<Integer> dimensions, int elementBits) {
    this.dimensions = dimensions;
    this.elementBits = elementBits;
    int elements = 1;
    for (int dimension : dimensions) {
      elements = Math.multiplyExact(elements, dimension);
      validity.add(new Plane(elements));
    }
    this.data = new Plane(Math.multiplyExact(elements, elementBits));
    this.stored = List.of(data);
  }

  static FixedValues of(Field field) throws UnsupportedFormatException {
    List<Integer> dimensions = new ArrayList<>();
    Field element = field;
    while (ArrowTypes.storage(element) instanceof ArrowType.FixedSizeList list) {
      dimensions.add(list.getListSize());
      element = element.getChildren().get(0);
    }
    ArrowType type = ArrowTypes.storage(element);
    int bits = bits(type);
    boolean storable =
        dimensions.isEmpty()
            ? bits > 0 || type instanceof ArrowType.Null
            : bits > 0 && !dimensions.contains(0) && element.getDictionary() == null;
    if (!storable) {
      throw new UnsupportedFormatException("the type of field " + field);
    }
    return new FixedValues(dimensions, bits);
  }

  /** Returns the width of a type, or 0 if it has none. */
  static int bits(ArrowType type) {
    return switch (type.getTypeID()) {
      case Bool, Int, FloatingPoint, Decimal, Date, Time, Timestamp, Duration, FixedSizeBinary ->
          TypeLayout.getTypeLayout(type).getBufferLayouts().get(1).getTypeBitWidth();
      default -> 0;
    };
  }

  /** Appends a number. */
  final void add(long value) {
    data.add(value);
  }

  @Override
  public void add(FieldVector vector, int from, int to) {
    FieldVector elements = vector;
    for (Plane plane : validity) {
      elements = ((FixedSizeListVector) elements).getDataVector();
      plane.add(elements.getValidityBuffer(), from, to);
      if (!hasValidity() && hasNull(elements, plane.bits(), from, to)) {
        stored = Stream.concat(validity.stream(), Stream.of(data)).toList();
      }
    }
    data.add(elements.getDataBuffer(), from, to);
  }

  private static boolean hasNull(FieldVector elements, int perValue, int from, int to) {
    return Validity.nextNull(elements, from * perValue, to * perValue) < to * perValue;
  }

  @Override
  public final void addNull(int level) {
    for (Plane plane : validity) {
      plane.addFilled(true);
    }
    data.addFilled(false);
  }

  @Override
  public long bytes() {
    long bytes = data.size();
    for (Plane plane : validity) {
      bytes += plane.size();
    }
    return bytes;
  }

  @Override
  public void clear() {
    validity.forEach(Plane::clear);
    data.clear();
    stored = List.of(data);
  }

  @Override
  public final Compression compression() {
    Compression inner = Values.flat(elementBits);
    for (int i = dimensions.size() - 1; i >= 0; i--) {
      Compression.FixedSizeList.Builder list =
          Compression.FixedSizeList.newBuilder()
              .setSize(dimensions.get(i))
              .setHasValidity(hasValidity())
              .setValues(inner);
      inner = Compression.newBuilder().setFixedSizeList(list).build();
    }
    return inner;
  }

  @Override
  public final int[] bufferSizes(int from, int to) {
    int[] sizes = new int[stored.size()];
    for (int i = 0; i < sizes.length; i++) {
      sizes[i] = stored.get(i).bytes(to - from);
    }
    return sizes;
  }

  @Override
  public final void writeBuffer(int buffer, int from, int to, ByteSink out) {
    stored.get(buffer).write(from, to, out);
  }

  @Override
  public boolean canZip() {
    return elementBits % Byte.SIZE == 0;
  }

  @Override
  public final int lengthBytes() {
    return 0;
  }

  @Override
  public final int zippedBytes(int from, int to) {
    int width = 0;
    for (Plane plane : stored) {
      width += plane.bytes(1);
    }
    return Math.multiplyExact(width, to - from);
  }

  @Override
  public final void zip(int index, ByteSink out) {
    for (Plane plane : stored) {
      plane.write(index, index + 1, out);
    }
  }

  /** Tells whether some element of a list is NULL. */
  private boolean hasValidity() {
    return stored.size() > 1;
  }
}
