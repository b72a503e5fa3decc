package io.lancejdbc.storage.table;

import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.TableLocation;
import java.util.List;

/** Finds the shallow clones of a table: other tables whose versions name files in its folder. */
public interface Clones {
  /** For a table that no other can share files with. */
  Clones NONE = table -> new Found(List.of(), 0);

  /** A clone, and its latest version. */
  record Clone(TableLocation location, TableManifest latest) {}

  /**
   * The result of a search.
   *
   * @param searched how many tables it opened
   */
  record Found(List<Clone> clones, int searched) {}

  /** Searches for the clones of a table and of its branches. */
  Found find(TableLocation table);

  default List<Clone> of(TableLocation table) {
    return find(table).clones();
  }
}
