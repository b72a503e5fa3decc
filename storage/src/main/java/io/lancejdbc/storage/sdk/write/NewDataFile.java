package io.lancejdbc.storage.sdk.write;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.format.proto.Manifests.DataFileEntry;

/** A data file that is being written. */
interface NewDataFile {
  /** Adds rows. Returns false, and adds none, if a dictionary has too few codes left for them. */
  boolean add(Batch rows);

  /** Says that no rows follow. */
  void end();

  /** Waits until a file that has ended is complete. */
  DataFileEntry await();

  /** Stops writing, and removes the file. */
  void abandon();
}
