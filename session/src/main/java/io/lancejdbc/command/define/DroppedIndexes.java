package io.lancejdbc.command.define;

import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.storage.TableIndex;
import java.util.List;

/** Builds the warnings for the indexes that a change drops. */
final class DroppedIndexes {
  private DroppedIndexes() {}

  static List<String> warnings(List<TableIndex> indexes) {
    return indexes.stream()
        .map(index -> "Index " + SqlText.name(index.name()) + " was dropped")
        .toList();
  }
}
