package io.lancejdbc.storage.namespace;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.storage.TableLocation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the tables that read files in a table's folder: its shallow clones. */
public interface Dependents {
  List<TableLocation> find();

  /** Refuses to delete the table's files if another table needs them. */
  default void checkDroppable(List<String> id) {
    List<TableLocation> clones = find();
    if (!clones.isEmpty()) {
      String name = SqlText.qualifiedName(id);
      throw SqlState.DEPENDENT_OBJECTS
          .error("Table " + name + " holds files of its shallow clone " + clones.get(0))
          .about(name)
          .withRemedy("drop that first; CREATE TABLE AS makes a copy with files of its own");
    }
  }

  /** Names one of them for a message; null if there is none. */
  default @Nullable String describe() {
    List<TableLocation> clones = find();
    return clones.isEmpty() ? null : "its shallow clone " + clones.get(0);
  }
}
