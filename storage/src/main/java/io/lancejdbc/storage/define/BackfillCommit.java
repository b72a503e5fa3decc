package io.lancejdbc.storage.define;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.format.commit.FieldEdits;
import io.lancejdbc.format.commit.LaterCommits;
import io.lancejdbc.format.commit.ManifestDraft;
import io.lancejdbc.format.proto.Manifests.DataFileEntry;
import io.lancejdbc.format.table.Fragment;
import io.lancejdbc.format.table.SchemaField;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.commit.Committer;
import io.lancejdbc.storage.rows.RowKey;
import io.lancejdbc.storage.sdk.scan.LanceSnapshot;
import io.lancejdbc.storage.table.PreparedChange;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.roaringbitmap.RoaringBitmap;

/**
 * Gives each fragment with an updated row new files for the updated columns. Others may meanwhile
 * add rows, delete or replace other rows, and fold fragments.
 */
final class BackfillCommit {
  private final LanceSnapshot table;
  private final NewValues values;
  private final ExecutionContext context;
  private final Committer committer;
  private final List<Expression> read;
  private final ColumnFiles files;

  /** The fragments that have their files, as they were then. */
  private final Map<Integer, Fragment> written = new HashMap<>();

  BackfillCommit(
      LanceSnapshot table, List<Integer> columns, NewValues values, ExecutionContext context) {
    this.table = table;
    this.values = values;
    this.context = context;
    committer = Committer.of(table.location(), context);
    read = new ArrayList<>(table.columnsAt(columns));
    read.add(0, table.rowAddress());
    List<SchemaField> stored = table.manifest().schema().columns();
    files = new ColumnFiles(table, columns.stream().map(stored::get).toList(), context);
  }

  PreparedChange prepare() {
    TableManifest base = table.manifest();
    committer.checkWritable(base);

    PreparedChange commit = committer.onLatest(base, this::edit).orElse(files::discard);
    try {
      LaterCommits none = new LaterCommits(base, base, committer.log(base.store()));
      LongWork.run(committer, table, () -> write(table, find(none)));
      return commit;
    } catch (RuntimeException | Error e) {
      commit.close();
      throw e;
    }
  }

  private void edit(ManifestDraft draft, LaterCommits others) throws IOException {
    table.checkConstraints(others.latest(), true);
    Collection<LaterCommits.Rows> updated = find(others);
    Map<Integer, List<DataFileEntry>> byFragment;
    try (LanceSnapshot latest = table.open(others.latest(), context.cancellation())) {
      byFragment = write(latest, updated);
    }
    List<FieldEdits.Replacement> replacements = new ArrayList<>();
    for (LaterCommits.Rows rows : updated) {
      int id = rows.fragment().id();
      replacements.add(
          new FieldEdits.Replacement(
              id, Objects.requireNonNull(byFragment.get(id)), rows.offsets()));
    }
    draft.columns().replaceValues(replacements);
  }

  /** Returns where the rows are by now. A fold keeps their order, and so that of their values. */
  private Collection<LaterCommits.Rows> find(LaterCommits others) throws IOException {
    Map<Integer, LaterCommits.Rows> found = new LinkedHashMap<>();
    for (int id : values.addresses().fragments()) {
      LaterCommits.Rows rows =
          others.find(id, RoaringBitmap.bitmapOf(values.addresses().offsets(id)));
      found.merge(
          rows.fragment().id(),
          rows,
          (some, more) ->
              new LaterCommits.Rows(
                  some.fragment(), RoaringBitmap.or(some.offsets(), more.offsets())));
    }
    return found.values();
  }

  /** Writes the files that are missing, and returns all. */
  private Map<Integer, List<DataFileEntry>> write(
      LanceSnapshot version, Collection<LaterCommits.Rows> updated) throws IOException {
    boolean complete = true;
    for (LaterCommits.Rows rows : updated) {
      complete &= isWritten(rows.fragment());
    }
    if (!complete) {
      try (NewValues.Cursor cursor = values.open()) {
        for (LaterCommits.Rows rows : updated) {
          write(version, rows, cursor);
        }
      }
    }
    return files.filesFor(version.manifest());
  }

  private void write(LanceSnapshot version, LaterCommits.Rows rows, NewValues.Cursor cursor)
      throws IOException {
    Fragment fragment = rows.fragment();
    if (isWritten(fragment)) {
      cursor.skip(rows.offsets().getCardinality());
      return;
    }
    try (LanceSnapshot part = version.openFragment(fragment.id(), context.cancellation())) {
      files.write(
          fragment,
          Streams.map(
              RowKey.read(part, read, null).open(context),
              context.cancellation(),
              old -> cursor.patch(old.decode(), rows.offsets())));
    }
    written.put(fragment.id(), fragment);
  }

  /** A file has no values for deleted rows, which a RESTORE may bring back. */
  private boolean isWritten(Fragment fragment) throws IOException {
    Fragment then = written.get(fragment.id());
    return then != null && fragment.deletions().contains(then.deletions());
  }
}
