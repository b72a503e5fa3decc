package io.lancejdbc.storage.sdk.damage;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.format.file.FileInput;
import io.lancejdbc.format.file.StoredPage;
import io.lancejdbc.format.proto.Layouts.Layer;
import io.lancejdbc.format.proto.Layouts.PageLayout;
import io.lancejdbc.format.table.Fragment;
import io.lancejdbc.format.table.FragmentFile;
import io.lancejdbc.format.table.SchemaField;
import io.lancejdbc.format.table.TableManifest;
import java.io.IOException;
import java.util.List;

/**
 * Finds the intact pages from which lance-core 7.0.0 moves values to other rows: those in the
 * full-zip layout, of a list inside a struct that may be NULL.
 */
final class MisreadLists {
  private MisreadLists() {}

  /** Refuses a field that has such a page, on any store. */
  static void check(TableManifest table, List<String> path, Cancellation cancellation)
      throws IOException {
    SchemaField field = table.schema().fieldsTo(path).get(path.size() - 1);
    if (path.size() == 1 || field.isLeaf() || !field.children().get(0).isLeaf()) {
      return;
    }
    for (Fragment fragment : table.fragments()) {
      for (FragmentFile file : fragment.files()) {
        int position = file.fieldIds().indexOf(field.children().get(0).id());
        if (position >= 0 && isMisread(file, position, cancellation)) {
          throw SqlState.NOT_SUPPORTED.error(
              "This needs Lance's library, which misreads the lists in "
                  + SqlText.qualifiedName(path));
        }
      }
    }
  }

  private static boolean isMisread(FragmentFile file, int position, Cancellation cancellation)
      throws IOException {
    if (file.isLegacy() || file.version().equals("2.0")) {
      return false;
    }
    try (FileInput input = new FileInput(file.location(), VerifiedFiles.context(cancellation))) {
      for (StoredPage page : input.file().column(file.columnIndexes().get(position)).pages()) {
        // The layers lead from the leaf outwards, so the first is that of the elements.
        PageLayout layout = PageLayout.parseFrom(page.description("/lance.encodings21.PageLayout"));
        if (layout.getFullZip().getLayersList().lastIndexOf(Layer.NULLABLE_ITEM) > 0) {
          return true;
        }
      }
    }
    return false;
  }
}
