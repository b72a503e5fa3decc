package io.lancejdbc.format.commit;

import io.lancejdbc.format.proto.Transactions.Transaction;
import io.lancejdbc.format.table.SchemaField;
import io.lancejdbc.format.table.TableManifest;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The hashes of the primary keys that a commit inserts. Lance's other kind of filter, a Bloom
 * filter, would add 16 KB or more to each version.
 */
public final class KeyFilter {
  private final List<Integer> fieldIds;
  private final Set<Long> hashes = new HashSet<>();

  /** Begins with no keys, for a table with a primary key. */
  public KeyFilter(TableManifest table) {
    fieldIds = table.schema().primaryKey().stream().map(SchemaField::id).toList();
  }

  /** Adds a key, given as the bytes of each part: 8 in little-endian order for an integer. */
  public void add(List<byte[]> parts) {
    int terminator = parts.size() > 1 ? 1 : 0;
    int length = parts.stream().mapToInt(part -> part.length + terminator).sum();
    ByteBuffer key = ByteBuffer.allocate(Long.BYTES + length).order(ByteOrder.LITTLE_ENDIAN);
    key.putLong(length);
    for (byte[] part : parts) {
      key.put(part).position(key.position() + terminator);
    }
    hashes.add(SipHash.of(key.flip()));
  }

  public void addAll(KeyFilter other) {
    hashes.addAll(other.hashes);
  }

  /** Tells whether a commit may have inserted one of the keys. */
  boolean mayShareKey(Transaction commit) {
    Transaction.Keys keys = commit.getUpdate().getInsertedKeys();
    return !commit.hasDelete()
        && (!keys.hasExact()
            || !keys.getFieldIdsList().equals(fieldIds)
            || !Collections.disjoint(hashes, keys.getExact().getValuesList()));
  }

  Transaction.Keys toProto() {
    return Transaction.Keys.newBuilder()
        .addAllFieldIds(fieldIds)
        .setExact(Transaction.Keys.Hashes.newBuilder().addAllValues(hashes))
        .build();
  }
}
