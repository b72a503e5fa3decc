package io.lancejdbc.format.write;

import io.lancejdbc.format.UnsupportedFormatException;
import io.lancejdbc.format.arrow.DictionaryLimits;
import io.lancejdbc.format.proto.Layouts.MiniBlockLayout;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.types.pojo.Field;

/** The codes of a field whose type is a dictionary, and the entries of the page's dictionary. */
final class DictionaryValues extends FixedValues {
  /** About what the map takes for an entry, beside its bytes. */
  private static final long ENTRY_BYTES = 64;

  private final Field field;
  private final Values entries;
  private final Map<Object, Integer> codes = new HashMap<>();

  /** Lance joins the dictionaries of the pages that it reads at once, so all share the codes. */
  private long earlierEntries;

  DictionaryValues(Field field) throws UnsupportedFormatException {
    super(field.getDictionary().getIndexType().getBitWidth());
    this.field = field;
    this.entries = Values.plain(field);
  }

  /** Tells whether the file has codes left for all values of a vector. */
  boolean hasRoom(FieldVector vector) {
    long free = DictionaryLimits.capacity(field) - earlierEntries - codes.size();
    int count = vector.getValueCount();
    return count <= free
        || IntStream.range(0, count)
                .filter(row -> !vector.isNull(row))
                .mapToObj(row -> key(vector, row))
                .filter(key -> !codes.containsKey(key))
                .distinct()
                .count()
            <= free;
  }

  @Override
  public void add(FieldVector vector, int from, int to) {
    for (int row = from; row < to; row++) {
      int next = codes.size();
      Integer known = codes.putIfAbsent(key(vector, row), next);
      if (known == null) {
        DictionaryLimits.checkSize(field, codes.size());
        entries.add(vector, row, row + 1);
      }
      add(known == null ? next : known);
    }
  }

  private static Object key(FieldVector vector, int row) {
    Object value = vector.getObject(row);
    return value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : value;
  }

  /** Writes the entries, and describes them in a layout. */
  void writeEntries(MiniBlockLayout.Builder layout, ByteSink out) {
    if (codes.isEmpty()) {
      // Lance checks even the code under a NULL, which is 0, against the dictionary.
      entries.addNull(0);
    }
    int count = Math.max(1, codes.size());
    layout.setDictionary(entries.compression()).setDictionaryEntries(count);
    if (entries instanceof VariableValues strings) {
      strings.writeBlock(count, out);
    } else {
      entries.writeBuffer(0, 0, count, out);
    }
  }

  @Override
  public long bytes() {
    return super.bytes() + 2 * entries.bytes() + codes.size() * ENTRY_BYTES;
  }

  @Override
  public void clear() {
    super.clear();
    earlierEntries += Math.max(1, codes.size());
    codes.clear();
    entries.clear();
  }

  @Override
  public boolean canZip() {
    return false;
  }
}
