package io.lancejdbc.storage.sdk.namespace;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.format.RowAddress;
import io.lancejdbc.lakehouse.Ids;
import io.lancejdbc.storage.client.ChangeRequests;
import io.lancejdbc.storage.namespace.ObjectIds;
import io.lancejdbc.storage.sdk.version.Scanners;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;
import org.lance.CommitBuilder;
import org.lance.Dataset;
import org.lance.Fragment;
import org.lance.FragmentMetadata;
import org.lance.Transaction;
import org.lance.WriteParams.WriteMode;
import org.lance.ipc.ScanOptions;
import org.lance.operation.Update;

/**
 * Changes the id in the row of {@code __manifest} for the table at a location, in one commit. The
 * SDK needs two, between which the table has both names or none.
 */
record ManifestRename(
    Map<String, String> storageOptions, String location, BufferAllocator allocator) {

  /** Renames the table on top of the version of a handle. */
  void run(Dataset manifest, List<String> id, List<String> newId) {
    QueryException obstacle = refusal(manifest, newId, 0);
    if (obstacle != null) {
      throw obstacle;
    }
    try (Dataset renamed = commit(manifest, id, newId)) {
      // Lance sees no conflict with another process that has just taken the id or dropped its
      // schema.
      QueryException refusal =
          renamed.version() > manifest.version() + 1 ? refusal(renamed, newId, 1) : null;
      if (refusal != null) {
        commit(renamed, newId, id).close();
        throw refusal;
      }
    }
  }

  /** Returns why the table cannot have an id, or null. {@code ownRows} rows may have it already. */
  private @Nullable QueryException refusal(Dataset manifest, List<String> id, int ownRows) {
    List<String> parent = Ids.parent(id);
    if (!parent.isEmpty() && entries(manifest, parent, null).isEmpty()) {
      return SqlState.NO_SUCH_SCHEMA.error(
          "Schema " + SqlText.qualifiedName(parent) + " was dropped");
    }
    return entries(manifest, id, null).size() > ownRows ? ChangeRequests.tableExists(id) : null;
  }

  private Dataset commit(Dataset manifest, List<String> id, List<String> newId) {
    try (VectorSchemaRoot row = VectorSchemaRoot.create(manifest.getSchema(), allocator)) {
      row.allocateNew();
      long address =
          entries(manifest, id, row).stream()
              .filter(found -> found.location().equals(location))
              .findFirst()
              .orElseThrow(() -> ChangeRequests.noSuchTable(id))
              .address();
      row.getVector(NamespaceManifest.ID).reset();
      ((VarCharVector) row.getVector(NamespaceManifest.ID))
          .setSafe(0, ObjectIds.STANDARD.join(newId).getBytes(UTF_8));
      row.setRowCount(1);
      List<FragmentMetadata> added =
          Fragment.write()
              .datasetUri(manifest.uri())
              .storageOptions(storageOptions)
              .allocator(allocator)
              .mode(WriteMode.APPEND)
              .dataStorageVersion(manifest.getLanceFileFormatVersion())
              .data(row)
              .execute();
      long fragment = RowAddress.fragment(address);
      FragmentMetadata rest =
          manifest.getFragment((int) fragment).deleteRows(List.of(RowAddress.offset(address)));
      Update update =
          Update.builder()
              .newFragments(added)
              .updatedFragments(rest == null ? List.of() : List.of(rest))
              .removedFragmentIds(rest == null ? List.of(fragment) : List.of())
              .build();
      try (Transaction transaction = new Transaction(manifest.version(), update)) {
        return new CommitBuilder(manifest).writeParams(storageOptions).execute(transaction);
      }
    }
  }

  private record Entry(long address, String location) {}

  /** Returns the rows of an id, and copies the table's own into a batch if one is given. */
  private List<Entry> entries(Dataset manifest, List<String> id, @Nullable VectorSchemaRoot copy) {
    String wanted = ObjectIds.STANDARD.join(id);
    List<Entry> entries = new ArrayList<>();
    forEachRow(
        manifest,
        new ScanOptions.Builder().withRowAddress(true),
        (batch, row) -> {
          if (text(batch, NamespaceManifest.ID, row).equals(wanted)) {
            long address = ((BaseIntVector) batch.getVector("_rowaddr")).getValueAsLong(row);
            Entry entry = new Entry(address, text(batch, NamespaceManifest.LOCATION, row));
            entries.add(entry);
            if (copy != null && entry.location().equals(location)) {
              for (FieldVector column : copy.getFieldVectors()) {
                column.copyFromSafe(row, 0, batch.getVector(column.getName()));
              }
            }
          }
        });
    return entries;
  }

  private static void forEachRow(
      Dataset manifest, ScanOptions.Builder scan, ObjIntConsumer<VectorSchemaRoot> action) {
    try (ArrowReader reader = Scanners.open(manifest, scan.build())) {
      while (reader.loadNextBatch()) {
        VectorSchemaRoot batch = reader.getVectorSchemaRoot();
        IntStream.range(0, batch.getRowCount()).forEach(row -> action.accept(batch, row));
      }
    } catch (IOException e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
  }

  private static String text(VectorSchemaRoot batch, String column, int row) {
    return Objects.toString(batch.getVector(column).getObject(row), "");
  }
}
