package io.lancejdbc.storage.rows;

import io.lancejdbc.engine.arrow.ArrowTypes;
import io.lancejdbc.engine.arrow.ArrowVectors;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.hash.KeyTable;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.format.arrow.DictionaryLimits;
import io.lancejdbc.storage.SharedAllocator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.BitVectorHelper;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.VectorUnloader;
import org.apache.arrow.vector.ipc.message.ArrowDictionaryBatch;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;

/**
 * A batch in Arrow memory, with a dictionary of its own for each field that is so encoded.
 *
 * @param dictionaryShare the largest part of its possible codes that a dictionary uses
 */
public record EncodedRows(
    ArrowRecordBatch rows, List<ArrowDictionaryBatch> dictionaries, double dictionaryShare)
    implements AutoCloseable {
  @Override
  public void close() {
    rows.close();
    dictionaries.forEach(ArrowDictionaryBatch::close);
  }

  /** Collects columns. Closing it leaves what it has built alive. */
  static final class Builder implements AutoCloseable {
    private final int size;
    private final List<FieldVector> owned = new ArrayList<>();
    private final List<ArrowFieldNode> nodes = new ArrayList<>();
    private final List<ArrowBuf> buffers = new ArrayList<>();
    private final Map<Long, FieldVector> dictionaries = new HashMap<>();
    private double dictionaryShare;

    Builder(int size) {
      this.size = size;
    }

    /** Takes over the values of a field, which are not dictionary-encoded yet. */
    void add(Field field, FieldVector values) {
      owned.add(values);
      unload(field, values);
    }

    private void unload(Field field, FieldVector values) {
      FieldVector vector = field.getDictionary() == null ? values : codes(field, values);
      nodes.add(new ArrowFieldNode(vector.getValueCount(), vector.getNullCount()));
      buffers.addAll(vector.getFieldBuffers());
      List<FieldVector> children = vector.getChildrenFromFields();
      for (int i = 0; i < children.size(); i++) {
        unload(field.getChildren().get(i), children.get(i));
      }
    }

    private FieldVector codes(Field field, FieldVector values) {
      DictionaryEncoding encoding = field.getDictionary();
      DataType type = ArrowTypes.of(values.getField());
      HeapColumn all = RowEncoder.decode(values, type);
      int[] present = IntStream.range(0, all.size()).filter(row -> !all.isNull(row)).toArray();
      int[] ids = new int[present.length];
      KeyTable entries = KeyTable.create(List.of(type));
      entries.findOrAdd(List.of(all.take(present, present.length)), present.length, ids);
      ArrowType.Int codeType = encoding.getIndexType();
      DictionaryLimits.checkSize(field, entries.size());
      FieldVector dictionary = create(values.getField());
      ArrowVectors.fill(dictionary, entries.keys().get(0));
      if (entries.size() == 0) {
        // Lance checks even the code under a NULL, which is 0, against the dictionary.
        dictionary.setValueCount(1);
        BitVectorHelper.setBit(dictionary.getValidityBuffer(), 0);
      }
      dictionaryShare =
          Math.max(
              dictionaryShare,
              (double) dictionary.getValueCount() / DictionaryLimits.capacity(field));
      dictionaries.put(encoding.getId(), dictionary);
      FieldVector codes = create(Field.nullable(values.getName(), codeType));
      codes.setInitialCapacity(all.size());
      codes.allocateNew();
      for (int i = 0; i < present.length; i++) {
        ((BaseIntVector) codes).setWithPossibleTruncate(present[i], ids[i]);
      }
      codes.setValueCount(all.size());
      return codes;
    }

    private FieldVector create(Field field) {
      FieldVector vector = field.createVector(SharedAllocator.get());
      owned.add(vector);
      return vector;
    }

    EncodedRows build() {
      List<ArrowDictionaryBatch> batches = new ArrayList<>();
      dictionaries.forEach(
          (id, entries) -> {
            VectorUnloader unloader = new VectorUnloader(VectorSchemaRoot.of(entries));
            batches.add(new ArrowDictionaryBatch(id, unloader.getRecordBatch(), false));
          });
      return new EncodedRows(new ArrowRecordBatch(size, nodes, buffers), batches, dictionaryShare);
    }

    @Override
    public void close() {
      owned.forEach(FieldVector::close);
    }
  }
}
