package io.lancejdbc.scan.random;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/** Makes the values of a field, batch by batch. There are values under the NULLs too. */
final class RandomColumn {
  private static final int MAX_ITEMS = 12_000;
  private static final int MAX_BYTES = 1_500_000;

  final Field field;
  private final List<RandomColumn> children = new ArrayList<>();
  private final IntPredicate nulls;
  private final IntToLongFunction numbers;
  private final IntUnaryOperator lengths;
  private final boolean itemsUnderNulls;
  private final boolean needsAValue;
  private final int size;
  private final int entries;
  private final int nullEntry;
  private final boolean keepsNaN;
  private final Limits limits;
  private int position;

  /** Plans for about so many values. */
  RandomColumn(Field field, List<Field> parents, Dice dice, int count, Limits limits) {
    this.field = field;
    this.limits = limits;
    nulls = limits.keepsNulls(field, parents) ? dice.some(count) : at -> false;
    needsAValue = limits.needsAValue(field, parents);
    numbers = dice.numbers(count);
    int mean = Math.max(1, Math.min(dice.any(1, 2, 3, 10, 300), MAX_ITEMS / count));
    lengths = dice.lengths(count, mean, hasLists(field) ? 300 : 6000);
    itemsUnderNulls = dice.oneIn(4);
    size = Math.min(dice.any(1, 6, 20, 60, 240, 240, 700, 5000, 100_000), MAX_BYTES / count);
    entries = dice.any(1, 3, 20);
    nullEntry = dice.oneIn(3) ? 1 : -1;
    keepsNaN = limits.keepsNaN(parents);
    int items =
        switch (field.getType().getTypeID()) {
          case Struct -> count;
          case FixedSizeList -> count * ((ArrowType.FixedSizeList) field.getType()).getListSize();
          default -> count * mean;
        };
    for (Field child : field.getChildren()) {
      children.add(
          new RandomColumn(child, RandomSchema.path(field, parents), dice.fork(), items, limits));
    }
  }

  void addDictionaries(Map<Long, InputBatch> dictionaries) {
    if (field.getDictionary() != null) {
      InputBatch batch = new InputBatch(entries);
      batch.addArray(entries, bits(entries, at -> at != nullEntry));
      batch.addValues(field.getType(), list(entries, this::entry));
      dictionaries.put(field.getDictionary().getId(), batch);
    }
    children.forEach(child -> child.addDictionaries(dictionaries));
  }

  /** Adds the next values to a batch, and returns them. */
  List<Object> next(int count, InputBatch batch) {
    if (field.getType() instanceof ArrowType.Null) {
      batch.addNullArray(count);
      return Collections.nCopies(count, null);
    }
    int first = position;
    position += count;
    BitSet valid = bits(count, i -> !nulls.test(first + i) || (needsAValue && i == 0));
    batch.addArray(count, valid);
    IntFunction<Object> values =
        switch (field.getType().getTypeID()) {
          case Struct ->
              RandomSchema.isBlob(field)
                  ? blobs(first, count, valid, batch)
                  : structs(count, batch);
          case List, LargeList, FixedSizeList, Map -> lists(first, count, valid, batch);
          default ->
              field.getDictionary() == null
                  ? leaves(first, count, batch)
                  : codes(first, count, batch);
        };
    return list(count, i -> valid.get(i) ? values.apply(i) : null);
  }

  private IntFunction<Object> leaves(int first, int count, InputBatch batch) {
    List<byte[]> values =
        list(
            count,
            i -> field.getName().equals(RandomSchema.KEY) ? key(first + i) : leaf(first + i));
    batch.addValues(field.getType(), values);
    return i -> Leaves.value(field, values.get(i));
  }

  private byte[] leaf(int at) {
    byte[] bytes = Leaves.bytes(field, numbers.applyAsLong(at), size);
    return keepsNaN || !Leaves.value(field, bytes).equals(Double.NaN)
        ? bytes
        : new byte[bytes.length];
  }

  /** The keys of a map must differ. */
  private byte[] key(int at) {
    int width = Leaves.width(field.getType());
    return width < 0 ? Leaves.utf8("k" + at) : Leaves.littleEndian(BigInteger.valueOf(at), width);
  }

  private IntFunction<Object> codes(int first, int count, InputBatch batch) {
    ArrowType.Int type = field.getDictionary().getIndexType();
    IntUnaryOperator code = i -> Math.floorMod(numbers.applyAsLong(first + i), entries);
    int width = Leaves.width(type);
    batch.addValues(
        type, list(count, i -> Leaves.littleEndian(BigInteger.valueOf(code.applyAsInt(i)), width)));
    List<Object> values =
        list(entries, at -> at == nullEntry ? null : Leaves.value(field, entry(at)));
    return i -> values.get(code.applyAsInt(i));
  }

  private byte[] entry(int code) {
    return Leaves.bytes(field, Dice.mix(code), size);
  }

  private IntFunction<Object> blobs(int first, int count, BitSet valid, InputBatch batch) {
    Field data = field.getChildren().get(0);
    List<byte[]> values =
        list(
            count,
            i -> {
              byte[] bytes = Leaves.bytes(data, numbers.applyAsLong(first + i), size);
              return bytes.length > 0 || limits.keepsEmptyBlobs() ? bytes : new byte[1];
            });
    batch.addArray(count, valid);
    batch.addValues(data.getType(), values);
    batch.addArray(count, new BitSet());
    batch.addOffsets(new int[count], false);
    batch.addValues(new ArrowType.FixedSizeBinary(1), List.of());
    return i -> Leaves.value(data, values.get(i));
  }

  private IntFunction<Object> structs(int count, InputBatch batch) {
    List<List<Object>> fields = list(children.size(), i -> children.get(i).next(count, batch));
    return i -> list(fields.size(), child -> fields.get(child).get(i));
  }

  private IntFunction<Object> lists(int first, int count, BitSet valid, InputBatch batch) {
    int[] sizes = new int[count];
    if (field.getType() instanceof ArrowType.FixedSizeList fixed) {
      Arrays.fill(sizes, fixed.getListSize());
    } else {
      Arrays.setAll(
          sizes, i -> valid.get(i) || itemsUnderNulls ? lengths.applyAsInt(first + i) : 0);
      batch.addOffsets(sizes, field.getType() instanceof ArrowType.LargeList);
    }
    int[] starts = new int[count + 1];
    for (int i = 0; i < count; i++) {
      starts[i + 1] = starts[i] + sizes[i];
    }
    List<Object> items = children.get(0).next(starts[count], batch);
    return i -> items.subList(starts[i], starts[i + 1]);
  }

  private static boolean hasLists(Field field) {
    return field.getChildren().stream()
        .anyMatch(
            child ->
                (child.getType().isComplex() && !(child.getType() instanceof ArrowType.Struct))
                    || hasLists(child));
  }

  static BitSet bits(int count, IntPredicate set) {
    BitSet bits = new BitSet();
    IntStream.range(0, count).filter(set).forEach(bits::set);
    return bits;
  }

  static <T> List<T> list(int count, IntFunction<T> element) {
    List<T> list = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      list.add(element.apply(i));
    }
    return list;
  }
}
