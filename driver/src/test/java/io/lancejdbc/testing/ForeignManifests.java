package io.lancejdbc.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lancejdbc.format.proto.Manifests.Manifest;
import io.lancejdbc.format.table.ManifestFiles;
import io.lancejdbc.format.table.TableManifest;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.Consumer;

/** Writes manifests as an older or newer Lance might. */
public final class ForeignManifests {
  private ForeignManifests() {}

  /** Commits a changed copy of the latest manifest, without its indexes. */
  public static void commit(TableManifest latest, Consumer<Manifest.Builder> change)
      throws IOException {
    Manifest.Builder next = latest.proto().toBuilder().setVersion(latest.version() + 1);
    change.accept(next.clearIndexPosition().clearTransactionPosition());
    String path = ManifestFiles.path(next.getVersion(), ManifestFiles.isDescending(latest));
    latest.store().put(path, file(next.build()), false);
  }

  public static byte[] file(Manifest manifest) {
    byte[] message = manifest.toByteArray();
    ByteBuffer file = ByteBuffer.allocate(message.length + 20).order(ByteOrder.LITTLE_ENDIAN);
    file.putInt(message.length).put(message).putLong(0).putShort((short) 0).putShort((short) 2);
    return file.put("LANC".getBytes(UTF_8)).array();
  }
}
