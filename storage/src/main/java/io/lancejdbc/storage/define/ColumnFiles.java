package io.lancejdbc.storage.define;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.format.proto.Manifests.DataFileEntry;
import io.lancejdbc.format.table.Fragment;
import io.lancejdbc.format.table.SchemaField;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.sdk.scan.LanceSnapshot;
import io.lancejdbc.storage.sdk.write.FragmentTarget;
import io.lancejdbc.storage.sdk.write.FragmentWriter;
import io.lancejdbc.storage.sdk.write.NewFragments;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.arrow.vector.types.pojo.Field;

/** New data files that hold some columns for every position in some existing fragments. */
final class ColumnFiles {
  private final FragmentTarget target;
  private final ExecutionContext context;
  private final Map<Integer, NewFragments> byFragment = new TreeMap<>();

  ColumnFiles(LanceSnapshot table, List<SchemaField> columns, ExecutionContext context) {
    this.target = FragmentTarget.appending(table.location(), table.manifest()).forColumns(columns);
    this.context = context;
  }

  /**
   * Writes a fragment's files, in the place of any that it got before.
   *
   * @param live the address and the values of each of its rows, in stored order
   */
  void write(Fragment fragment, Operator live) throws IOException {
    List<Field> fields = target.columns().stream().map(SchemaField::field).toList();
    try (live) {
      NewFragments written =
          FragmentWriter.write(target, PhysicalRows.of(fragment, live, fields), context);
      NewFragments earlier = byFragment.put(fragment.id(), written);
      if (earlier != null) {
        earlier.discard();
      }
      if (written.fragments().size() > 1) {
        throw SqlState.NOT_SUPPORTED.error(
            "Column "
                + SqlText.name(fields.get(0).getName())
                + " is too large for one file per fragment");
      }
    }
  }

  /** Returns the files for the fragments that a version still has, and removes the others. */
  Map<Integer, List<DataFileEntry>> filesFor(TableManifest version) throws IOException {
    Map<Integer, List<DataFileEntry>> files = new TreeMap<>();
    for (int id : List.copyOf(byFragment.keySet())) {
      NewFragments written = Objects.requireNonNull(byFragment.get(id));
      if (version.fragment(id) == null) {
        written.discard();
        byFragment.remove(id);
      } else {
        written.fragments().forEach(part -> files.put(id, part.getFilesList()));
      }
    }
    return files;
  }

  void discard() {
    byFragment.values().forEach(NewFragments::discard);
    NewFragments.discardEmptyFolders(target.store());
  }
}
