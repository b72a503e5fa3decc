package io.lancejdbc.format.value;

import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.file.ByteRange;
import io.lancejdbc.format.file.FileInput;
import io.lancejdbc.format.file.FileLocation;

/**
 * Where the bytes of a blob lie, as its data file describes it.
 *
 * @param id numbers a file beside the data file or, if the blob is external, a base path or none
 * @param uri the location of an external blob
 */
public record BlobAddress(
    FileLocation dataFile, Kind kind, long position, long size, int id, String uri) {
  /** The kinds, in the order of their stored numbers. */
  public enum Kind {
    /** Within the data file. */
    INLINE,
    /** Within a file that several blobs share. */
    PACKED,
    /** In a file of its own. */
    DEDICATED,
    /** In a file that the table does not own. A size of 0 stands for all of it. */
    EXTERNAL
  }

  /** Returns the address of a blob within a data file. */
  public static BlobAddress inline(FileInput input, long position, long size)
      throws MalformedFileException {
    ByteRange range = new ByteRange(0, input.file().size()).part(size == 0 ? 0 : position, size);
    return new BlobAddress(input.location(), Kind.INLINE, range.position(), size, 0, "");
  }
}
