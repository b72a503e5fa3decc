package io.lancejdbc.format.scan;

import com.google.protobuf.InvalidProtocolBufferException;
import io.lancejdbc.engine.column.OutOfLine;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.file.DataFile;
import io.lancejdbc.format.file.ParallelRequests;
import io.lancejdbc.format.file.ReadContext;
import io.lancejdbc.format.file.Rows;
import io.lancejdbc.format.table.Fragment;
import io.lancejdbc.format.table.FragmentFile;
import io.lancejdbc.format.table.SchemaField;
import io.lancejdbc.format.table.TableManifest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Reads some columns from the fragments of a version, whose files are not of the legacy format. */
public record FragmentReader(
    TableManifest manifest, List<ScanColumn> columns, ReadContext context, ScanFailures failures) {
  /** Returns a stream of some rows of a fragment, which opens its files at the first batch. */
  public Operator read(Fragment fragment, Rows rows) {
    return new FragmentScan(this, fragment, rows);
  }

  /** Returns a stream of the rows of a fragment that are not deleted. */
  public Operator read(Fragment fragment) {
    return Streams.lazy(
        () ->
            read(
                fragment,
                attempt(
                    () ->
                        Rows.live(
                            0,
                            fragment.physicalRows(),
                            fragment.deletions(context.cancellation())))));
  }

  /** Fetches the metadata of fragments on an object store side by side, ahead of their rows. */
  public void prepare(List<Fragment> fragments) {
    attempt(
        () -> {
          List<OutOfLine.Computation<Object, IOException>> requests = new ArrayList<>();
          for (Fragment fragment : fragments) {
            requests.add(() -> fragment.deletions(context.cancellation()));
            for (FragmentFile file : fragment.files()) {
              if (DataFile.isKnown(file.version())
                  && columns.stream().anyMatch(column -> isIn(file, column))) {
                requests.add(() -> OpenFragment.open(file, context));
              }
            }
          }
          return ParallelRequests.all(requests);
        });
  }

  private static boolean isIn(FragmentFile file, ScanColumn column) {
    return column instanceof ScanColumn.Stored stored && isIn(file, stored.path().get(0));
  }

  private static boolean isIn(FragmentFile file, SchemaField field) {
    return file.fieldIds().contains(field.id())
        || field.children().stream().anyMatch(child -> isIn(file, child));
  }

  /** Does work on the table's files, and turns its failure into the caller's error. */
  public <T> T attempt(OutOfLine.Computation<T, IOException> work) {
    try {
      return OutOfLine.get(work);
    } catch (InvalidProtocolBufferException e) {
      throw failures.ofRows(
          new MalformedFileException("the metadata of a data file is malformed", e));
    } catch (IOException e) {
      throw failures.ofRows(e);
    } catch (UncheckedIOException e) {
      throw failures.ofRows(Objects.requireNonNull(e.getCause()));
    } catch (IndexOutOfBoundsException e) {
      // The innermost loops leave it to the JVM to check the positions that a page states.
      throw failures.ofRows(new MalformedFileException("a page points outside itself", e));
    }
  }
}
