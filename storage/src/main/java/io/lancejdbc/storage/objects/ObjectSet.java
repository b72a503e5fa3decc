package io.lancejdbc.storage.objects;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.Names;
import io.lancejdbc.engine.type.SqlText;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The objects of one schema at one moment.
 *
 * @param place tells the schema from every other in this process
 * @param revision grows with each change
 */
public record ObjectSet(String place, long revision, Map<String, StoredObject> byId) {
  public static final ObjectSet EMPTY = new ObjectSet("", 0, Map.of());

  public <T extends StoredObject> List<T> all(Class<T> kind) {
    return byId.values().stream()
        .filter(kind::isInstance)
        .map(kind::cast)
        .sorted(Comparator.comparing(StoredObject::name))
        .toList();
  }

  /** Returns the views and sequences, which share their names with the schema's tables. */
  public List<StoredObject> named() {
    return byId.values().stream().filter(ObjectSet::isNamed).toList();
  }

  private static boolean isNamed(StoredObject object) {
    return object instanceof StoredView || object instanceof StoredSequence;
  }

  /** Returns the view or sequence that a written name means; null if there is none. */
  public @Nullable StoredObject find(String written) {
    return Names.only("object", written, named(), StoredObject::name);
  }

  /** Returns the view or sequence of exactly this name; null if there is none. */
  public @Nullable StoredObject exactly(String name) {
    return named().stream().filter(object -> object.name().equals(name)).findFirst().orElse(null);
  }

  public @Nullable StoredSequence sequence(String id) {
    return byId.get(id) instanceof StoredSequence sequence ? sequence : null;
  }

  /** Adds an object, in the place of any with its id. A name that is taken is 42P07. */
  public ObjectSet with(StoredObject object) {
    if (isNamed(object)) {
      checkFree(object.name(), object.id());
    }
    Map<String, StoredObject> changed = new LinkedHashMap<>(byId);
    changed.put(object.id(), object);
    return new ObjectSet(place, revision, changed);
  }

  /** Fails with 42P07 if an object has a name, and is not that of an id. */
  public void checkFree(String name, String id) {
    StoredObject other = exactly(name);
    if (other != null && !other.id().equals(id)) {
      throw SqlState.TABLE_EXISTS
          .error("A " + other.kind() + " named " + SqlText.name(name) + " already exists")
          .about(name);
    }
  }

  public ObjectSet without(Predicate<StoredObject> dropped) {
    Map<String, StoredObject> changed = new LinkedHashMap<>(byId);
    changed.values().removeIf(dropped);
    return new ObjectSet(place, revision, changed);
  }

  /** Changes each object of one kind. */
  public <T extends StoredObject> ObjectSet map(Class<T> kind, UnaryOperator<T> change) {
    ObjectSet changed = this;
    for (T object : all(kind)) {
      T after = change.apply(object);
      changed = after.equals(object) ? changed : changed.with(after);
    }
    return changed;
  }

  /** Changes one object as it is by now; 42P01 if it has been dropped. */
  public <T extends StoredObject> ObjectSet change(
      String id, Class<T> kind, UnaryOperator<T> change) {
    return with(change.apply(get(id, kind)));
  }

  <T extends StoredObject> T get(String id, Class<T> kind) {
    StoredObject object = byId.get(id);
    if (!kind.isInstance(object)) {
      throw SqlState.NO_SUCH_TABLE.error(
          "The " + (kind == StoredView.class ? "view" : "sequence") + " was dropped meanwhile");
    }
    return kind.cast(Objects.requireNonNull(object));
  }
}
