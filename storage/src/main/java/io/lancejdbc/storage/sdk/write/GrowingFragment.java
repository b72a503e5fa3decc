package io.lancejdbc.storage.sdk.write;

import io.lancejdbc.engine.buffer.Batches;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.format.proto.Manifests.DataFileEntry;
import io.lancejdbc.format.proto.Manifests.FragmentEntry;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** A fragment that is being written: a file of the driver's, one of lance-core's, or both. */
final class GrowingFragment {
  private record Part(List<Integer> columns, NewDataFile file) {}

  private final FragmentTarget target;
  private final List<Part> parts = new ArrayList<>();

  private long rowCount;

  /** Takes the positions of the columns that lance-core writes. */
  GrowingFragment(FragmentTarget target, List<Integer> compressed, Cancellation cancellation) {
    this.target = target;
    Set<Integer> taken = Set.copyOf(compressed);
    List<Integer> plain =
        IntStream.range(0, target.columns().size())
            .filter(column -> !taken.contains(column))
            .boxed()
            .toList();
    if (!plain.isEmpty()) {
      parts.add(new Part(plain, new PlainFile(select(plain), cancellation)));
    }
    try {
      if (!compressed.isEmpty()) {
        parts.add(new Part(compressed, new SdkFile(select(compressed), cancellation)));
      }
    } catch (RuntimeException | Error e) {
      abandon();
      throw e;
    }
  }

  private FragmentTarget select(List<Integer> columns) {
    return target.forColumns(columns.stream().map(target.columns()::get).toList());
  }

  /** As {@link NewDataFile#add}. Only the first file has dictionaries. */
  boolean add(Batch rows) {
    for (Part part : parts) {
      if (!part.file().add(Batches.select(rows, part.columns()))) {
        return false;
      }
    }
    rowCount += rows.size();
    return true;
  }

  /** Lets lance-core encode its last pages while the next fragment is begun. */
  void end() {
    parts.forEach(part -> part.file().end());
  }

  FragmentEntry await() {
    List<DataFileEntry> files = parts.stream().map(part -> part.file().await()).toList();
    return FragmentEntry.newBuilder().addAllFiles(files).setPhysicalRows(rowCount).build();
  }

  /** Removes the files, finished or not. */
  void abandon() {
    parts.forEach(part -> part.file().abandon());
  }
}
