package io.lancejdbc.storage.namespace;

import java.util.List;
import java.util.Map;

/**
 * Changes a backend's tree. Each id is a namespace's levels, and then a table's name. The caller
 * has checked names, parents and duplicates, so a method fails on those only if it loses a race.
 */
public interface Changes {
  /** Refuses an id under which the backend could not keep a new object intact. */
  void checkNewId(List<String> id);

  /** Refuses an existing object that could not be dropped or renamed without harm to another. */
  void checkRemovable(List<String> id);

  /** Refuses to drop a namespace that holds tables of other formats, which are never listed. */
  default void checkOnlyLance(List<String> namespace) {}

  void createNamespace(List<String> id, Map<String, String> properties);

  /** Drops a namespace that holds nothing but names that were declared and never written. */
  void dropNamespace(List<String> id);

  /** Makes room for a table that nobody sees until it is published. */
  NewTable reserve(List<String> id);

  /** Drops a table and its data, or only the name of an external table. */
  void dropTable(List<String> id, StoredTable table, Dependents clones);

  void renameTable(List<String> id, StoredTable table, List<String> newId, Dependents clones);

  /** Names a dataset that the backend does not own; false if it cannot hold that location. */
  boolean register(List<String> id, String uri);

  /** Removes the names and folders that killed processes have left. It never fails. */
  default void removeLeftovers() {}
}
