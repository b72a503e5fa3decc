package io.lancejdbc.storage.commit.rows;

import com.google.common.collect.Lists;
import com.google.common.primitives.Longs;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.format.commit.KeyFilter;
import io.lancejdbc.storage.Constraint;
import io.lancejdbc.storage.Constraints;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.sdk.scan.LanceSnapshot;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sums up the primary keys that a change may add, as its rows pass. */
final class InsertedKeys {
  /** Each key adds 9 bytes to the manifest. */
  private static final int MAX_FILTERED = 1_000;

  private final List<Integer> positions;
  private @Nullable KeyFilter filter;
  private long count;

  /**
   * Begins with no keys, and stays so unless the change may set one. There is no filter if it may
   * set another unique key, so that all keys are looked for in the rows.
   */
  InsertedKeys(LanceSnapshot table, boolean setsKey) {
    List<String> names = Lists.transform(table.columns(), TableColumn::name);
    List<Integer> key = table.primaryKey().stream().map(names::indexOf).toList();
    boolean hashable =
        !key.isEmpty()
            && !(setsKey
                && Constraints.listOf(table).stream().filter(Constraint::isUnique).count() > 1)
            && key.stream().allMatch(at -> at >= 0 && isHashable(table.columns().get(at).type()));
    positions = hashable && setsKey ? key : List.of();
    filter = hashable ? new KeyFilter(table.manifest()) : null;
  }

  /** Values of these types are equal exactly if their stored bytes are. */
  private static boolean isHashable(DataType type) {
    return type.isInteger() || type.kind() == TypeKind.VARCHAR || type.kind() == TypeKind.VARBINARY;
  }

  Batch add(Batch rows) {
    count += positions.isEmpty() ? 0 : rows.size();
    KeyFilter keys = count > MAX_FILTERED ? null : filter;
    filter = keys;
    for (int row = 0; keys != null && !positions.isEmpty() && row < rows.size(); row++) {
      List<byte[]> parts = new ArrayList<>(positions.size());
      for (int position : positions) {
        parts.add(bytes(rows.column(position).get(row)));
      }
      keys.add(parts);
    }
    return rows;
  }

  private static byte[] bytes(@Nullable Object value) {
    if (value instanceof Number number) {
      return Longs.toByteArray(Long.reverseBytes(number.longValue()));
    }
    return value instanceof byte[] bytes
        ? bytes
        : String.valueOf(value).getBytes(StandardCharsets.UTF_8);
  }

  @Nullable KeyFilter filter() {
    return filter;
  }
}
