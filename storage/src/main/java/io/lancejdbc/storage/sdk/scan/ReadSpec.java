package io.lancejdbc.storage.sdk.scan;

import io.lancejdbc.storage.filter.ScanPlan;
import io.lancejdbc.storage.filter.StoredPath;
import io.lancejdbc.storage.sdk.version.Fragments;
import io.lancejdbc.storage.sdk.version.TableVersion;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lance.ipc.ScanOptions;

/**
 * What Lance itself is asked for.
 *
 * @param filter in Lance's dialect
 * @param offset rows to skip; 0 if there is a filter or Lance cannot seek
 * @param limit the number of rows wanted, or {@link ScanPlan#NO_LIMIT}; more may come in those
 *     cases
 * @param stopsEarly whether the consumer is known to want only some rows
 */
record ReadSpec(
    List<StoredPath> columns,
    @Nullable String filter,
    boolean useIndex,
    long offset,
    long limit,
    boolean stopsEarly) {

  Slices slices(LanceSnapshot table) {
    long rows = table.rowCount();
    long start = Math.min(offset, rows);
    return slices(table, start, filter == null ? start + Math.min(limit, rows - start) : rows);
  }

  Slices slices(LanceSnapshot table, long start, long end) {
    Fragments fragments = table.fragments();
    boolean seeks = table.handle().get().seeks();
    Slices.Cut cut =
        useIndex
            ? Slices.Cut.NOWHERE
            : filter != null || !seeks ? Slices.Cut.FRAGMENT : Slices.Cut.ANY_ROW;
    Slices slices =
        new Slices(
            fragments,
            cut,
            start,
            end,
            RowWidths.of(columns, table),
            RowWidths.isUncertain(columns));
    if (stopsEarly) {
      slices.startSmall();
    }
    return slices;
  }

  boolean isWhole() {
    return filter == null && offset == 0 && limit == ScanPlan.NO_LIMIT;
  }

  /** Tells whether the manifest alone answers. Lance takes a limit of 0 for none. */
  boolean readsNothing() {
    return limit == 0 || (columns.isEmpty() && filter == null);
  }

  ScanOptions.Builder options(Slices.Slice slice, TableVersion version) {
    ScanOptions.Builder options =
        new ScanOptions.Builder()
            .batchSize(version.isLegacy() ? Integer.MAX_VALUE : slice.batchRows())
            .useScalarIndex(useIndex);
    if (!useIndex) {
      options.fragmentIds(slice.fragmentIds());
    }
    if (slice.partial()) {
      options.offset(slice.offset()).limit(slice.rows());
    } else if (limit < slice.rows()) {
      options.limit(limit);
    }
    return filter == null ? options : options.filter(filter);
  }
}
