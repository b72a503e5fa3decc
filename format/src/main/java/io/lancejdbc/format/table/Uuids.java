package io.lancejdbc.format.table;

import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.proto.Manifests.Uuid;
import java.nio.ByteBuffer;
import java.util.UUID;

/** Reads the ids of indexes and shards. */
public final class Uuids {
  private Uuids() {}

  public static UUID of(Uuid id) throws MalformedFileException {
    ByteBuffer bytes = id.getValue().asReadOnlyByteBuffer();
    if (bytes.remaining() != 2 * Long.BYTES) {
      throw new MalformedFileException("an index has an id of " + bytes.remaining() + " bytes");
    }
    return new UUID(bytes.getLong(), bytes.getLong());
  }
}
