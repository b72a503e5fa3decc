package io.lancejdbc.storage.sdk.define;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.arrow.c.ArrowSchema;
import org.apache.arrow.c.Data;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.arrow.vector.util.DictionaryUtility;
import org.jspecify.annotations.Nullable;
import org.lance.FragmentMetadata;
import org.lance.operation.Merge;
import org.lance.operation.Operation;
import org.lance.operation.Overwrite;

/**
 * The commits that carry a schema, in which a dictionary has the type of its values. The SDK's own
 * cannot describe a dictionary.
 */
final class SchemaOperations {
  private SchemaOperations() {}

  /**
   * Gives a table new fields and files, and conflicts with every write that it has not seen. A
   * field with the name of an old one must have its type, and gets its id unless it carries one.
   */
  static Operation merge(List<FragmentMetadata> fragments, Schema schema) {
    Export export = new Export(schema);
    return new Merge(fragments, schema) {
      @Override
      public long exportSchema(BufferAllocator allocator) {
        return export.address(allocator);
      }

      @Override
      public void release() {
        export.close();
      }
    };
  }

  /** Replaces a table's fields, files and indexes, whatever rows others have added meanwhile. */
  static Operation overwrite(
      List<FragmentMetadata> fragments, Schema schema, @Nullable Map<String, String> config) {
    Export export = new Export(schema);
    return new Overwrite(fragments, schema, config) {
      @Override
      public long exportSchema(BufferAllocator allocator) {
        return export.address(allocator);
      }

      @Override
      public void release() {
        export.close();
      }
    };
  }

  private static final class Export {
    private final Schema schema;
    private @Nullable ArrowSchema exported;

    Export(Schema schema) {
      this.schema = schema;
    }

    long address(BufferAllocator allocator) {
      close();
      Map<Long, Dictionary> dictionaries = new HashMap<>();
      try {
        List<Field> fields =
            schema.getFields().stream()
                .map(field -> DictionaryUtility.toMemoryFormat(field, allocator, dictionaries))
                .toList();
        DictionaryProvider provider =
            new DictionaryProvider.MapDictionaryProvider(
                dictionaries.values().toArray(Dictionary[]::new));
        ArrowSchema target = ArrowSchema.allocateNew(allocator);
        exported = target;
        Data.exportSchema(
            allocator, new Schema(fields, schema.getCustomMetadata()), provider, target);
        return target.memoryAddress();
      } finally {
        dictionaries.values().forEach(dictionary -> dictionary.getVector().close());
      }
    }

    void close() {
      if (exported != null) {
        exported.close();
        exported = null;
      }
    }
  }
}
