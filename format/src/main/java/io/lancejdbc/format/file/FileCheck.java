package io.lancejdbc.format.file;

import com.google.protobuf.UnknownFieldSet;
import io.lancejdbc.format.proto.DataFiles.EncodingEntry;
import io.lancejdbc.format.proto.Manifests.Any;
import java.io.IOException;
import java.util.Set;

/** Checks the metadata of all columns of a file, on which Lance would end the process. */
public final class FileCheck {
  private static final Set<String> COLUMN_TYPES = Set.of("/lance.encodings.ColumnEncoding");
  private static final Set<String> PAGE_TYPES =
      Set.of("/lance.encodings.ArrayEncoding", "/lance.encodings21.PageLayout");

  private FileCheck() {}

  public static void check(DataFile file) throws IOException {
    // Lance takes a vector index with a zeroed footer for one of the oldest format.
    Expect.that(!file.version().equals("0.0"), "a file has no version");
    for (int index = 0; DataFile.isKnown(file.version()) && index < file.columnCount(); index++) {
      StoredColumn column = file.column(index);
      check(column.encoding(), COLUMN_TYPES);
      for (StoredPage page : column.pages()) {
        check(page.encoding(), PAGE_TYPES);
      }
    }
  }

  /** Each of these types is a choice among messages. */
  private static void check(EncodingEntry encoding, Set<String> types) throws IOException {
    Any description = encoding.getDirect().getDescription();
    Expect.that(types.contains(description.getTypeUrl()), "a page has no encoding");
    for (UnknownFieldSet.Field choice :
        UnknownFieldSet.parseFrom(description.getValue()).asMap().values()) {
      Expect.that(choice.getLengthDelimitedList().size() == 1, "a page has no encoding");
      choice.getLengthDelimitedList().get(0).newCodedInput().skipMessage();
    }
  }
}
