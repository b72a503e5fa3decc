package io.lancejdbc.storage.sdk.damage;

import io.lancejdbc.engine.arrow.ArrowTypes;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.format.RowAddress;
import io.lancejdbc.format.file.Rows;
import io.lancejdbc.format.scan.FragmentReader;
import io.lancejdbc.format.scan.ScanColumn;
import io.lancejdbc.format.table.Fragment;
import io.lancejdbc.format.table.FragmentFile;
import io.lancejdbc.format.table.SchemaField;
import io.lancejdbc.storage.sdk.version.TableVersion;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/** Reads some fields of fragments and drops the rows, once for each state of their files. */
final class FragmentCheck {
  /** Where Lance reads only some rows, files of up to this size are still checked in full. */
  private static final long SMALL_BYTES = 16 << 20;

  /** The assumed size of a row where the manifest gives none. */
  private static final long UNKNOWN_ROW_BYTES = 4_096;

  private static final int MAX_SAMPLE_ROWS = 64;

  /** Above this many fragments, a look at each one's files would slow a lookup noticeably. */
  private static final int FEW_FRAGMENTS = 16;

  private final TableVersion version;
  private final List<List<String>> paths;
  private final boolean whole;
  private final Cancellation cancellation;
  private final List<ScanColumn> columns = new ArrayList<>();
  private final List<List<String>> lists = new ArrayList<>();
  private final Set<Check> checks = new HashSet<>();

  private record Check(int field, boolean whole) {}

  /** The fragments of a version that have passed some checks. */
  private record Passed(Set<Integer> ids) {}

  /** Takes whether every row is read, or else a sample of a large table. */
  FragmentCheck(
      TableVersion version, List<List<String>> paths, boolean whole, Cancellation cancellation) {
    this.version = version;
    this.paths = paths;
    this.whole = whole;
    this.cancellation = cancellation;
    for (List<String> path : paths) {
      List<SchemaField> fields = version.manifest().schema().fieldsTo(path);
      SchemaField last = fields.get(fields.size() - 1);
      columns.add(new ScanColumn.Stored(fields, ArrowTypes.of(last.field())));
      checks.add(new Check(last.id(), whole));
      if (holdsList(last.field())) {
        lists.add(path);
      }
    }
  }

  void run(List<Integer> ids) throws IOException {
    Set<Integer> passed =
        version
            .derived()
            .get(
                List.of(Passed.class, checks),
                Passed.class,
                () -> new Passed(ConcurrentHashMap.newKeySet()))
            .ids();
    boolean few = ids.size() <= FEW_FRAGMENTS;
    Map<Fragment, List<Set<Object>>> due = new LinkedHashMap<>();
    for (int id : ids) {
      if (!passed.contains(id) || (few && !checks.isEmpty())) {
        Fragment fragment = Objects.requireNonNull(version.manifest().fragment(id));
        fragment.deletions();
        List<Set<Object>> files = checks.isEmpty() ? List.of() : checkFiles(fragment, few);
        if (!files.stream().allMatch(file -> file.containsAll(checks))) {
          due.put(fragment, files);
        }
      }
    }
    if (!due.isEmpty() && version.isLegacy()) {
      tryLegacy();
    } else if (!due.isEmpty()) {
      read(List.copyOf(due.keySet()));
    }
    due.values().forEach(files -> files.forEach(file -> file.addAll(checks)));
    passed.addAll(ids);
  }

  private List<Set<Object>> checkFiles(Fragment fragment, boolean checkForChange)
      throws IOException {
    List<Set<Object>> files = new ArrayList<>();
    for (FragmentFile file : fragment.files()) {
      if (!file.store().isRemote()) {
        files.add(VerifiedFiles.checksOf(file.location(), checkForChange, cancellation));
      }
    }
    return files;
  }

  private void read(List<Fragment> fragments) throws IOException {
    boolean all = whole || isSmall(fragments);
    int share = Math.max(2, MAX_SAMPLE_ROWS / fragments.size());
    for (Fragment fragment : fragments) {
      int rows = fragment.physicalRows();
      read(fragment, all ? Rows.range(0, rows) : Rows.at(spread(rows, share)));
    }
    if (!lists.isEmpty()) {
      tryLists(fragments, share);
    }
  }

  /** Lance panics on some lists that are not damaged at all, which only a trial can tell. */
  private void tryLists(List<Fragment> fragments, int share) throws IOException {
    long rows = 0;
    for (Fragment fragment : fragments) {
      rows += fragment.physicalRows();
    }
    boolean few = rows <= TrialRead.MAX_ROWS;
    TrialRead trial = new TrialRead(version.dataset(), lists);
    boolean suspect = true;
    if (few || !isSmall(version.fragments().stored())) {
      List<Long> addresses = new ArrayList<>();
      for (Fragment fragment : fragments) {
        for (int row : spread(fragment.physicalRows(), few ? TrialRead.MAX_ROWS : share)) {
          addresses.add(RowAddress.of(fragment.id(), row));
        }
      }
      // A read by address runs code that a scan does not, so a panic counts only if both have it.
      suspect = trial.panicsAt(addresses);
    }
    if (suspect && trial.panics("")) {
      throw SqlState.NOT_SUPPORTED.error(
          "This needs Lance's library, which cannot read the lists in "
              + lists.stream()
                  .map(path -> SqlText.name(path.get(0)))
                  .collect(Collectors.joining(" or ")));
    }
  }

  private static boolean holdsList(Field field) {
    return field.getType() instanceof ArrowType.Struct
        ? field.getChildren().stream().anyMatch(FragmentCheck::holdsList)
        : !field.getChildren().isEmpty();
  }

  /**
   * The driver has no reader for legacy files, so nothing but a trial can check them. That cannot
   * pick rows or fragments of such files, and so serves for the whole table.
   */
  private void tryLegacy() throws IOException {
    new TrialRead(version.dataset(), paths).checkAllRows();
    for (Fragment fragment : version.fragments().stored()) {
      checkFiles(fragment, false).forEach(file -> file.addAll(checks));
    }
  }

  private static boolean isSmall(List<Fragment> fragments) throws IOException {
    long bytes = 0;
    for (int i = 0; i < fragments.size() && bytes <= SMALL_BYTES; i++) {
      for (FragmentFile file : fragments.get(i).files()) {
        bytes +=
            file.size() == 0 ? fragments.get(i).physicalRows() * UNKNOWN_ROW_BYTES : file.size();
      }
    }
    return bytes <= SMALL_BYTES;
  }

  /** Returns evenly spread rows, the first and the last among them. */
  private static int[] spread(int rows, int limit) {
    int count = Math.min(rows, limit);
    return IntStream.range(0, count)
        .map(i -> (int) (i * (rows - 1L) / Math.max(1, count - 1)))
        .toArray();
  }

  private void read(Fragment fragment, Rows rows) throws IOException {
    FragmentReader reader =
        new FragmentReader(
            version.manifest(),
            columns,
            VerifiedFiles.context(cancellation),
            UncheckedIOException::new);
    try (Operator batches = reader.read(fragment, rows)) {
      for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
        cancellation.check();
        batch.columns().forEach(Column::load);
      }
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }
}
