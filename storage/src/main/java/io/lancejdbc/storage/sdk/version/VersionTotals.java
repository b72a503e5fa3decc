package io.lancejdbc.storage.sdk.version;

import io.lancejdbc.format.proto.Manifests.DataFileEntry;
import io.lancejdbc.format.proto.Manifests.FragmentEntry;
import io.lancejdbc.format.table.TableManifest;

/**
 * The sums of what a manifest records about its fragments, which old writers left out.
 *
 * @param physicalRows includes the deleted rows
 * @param bytes the size of the data files
 */
public record VersionTotals(long fragments, long physicalRows, long bytes) {
  public static VersionTotals of(TableManifest manifest) {
    long rows = 0;
    long bytes = 0;
    for (FragmentEntry fragment : manifest.proto().getFragmentsList()) {
      rows += fragment.getPhysicalRows();
      for (DataFileEntry file : fragment.getFilesList()) {
        bytes += file.getSize();
      }
    }
    return new VersionTotals(manifest.proto().getFragmentsCount(), rows, bytes);
  }
}
