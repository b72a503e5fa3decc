package io.lancejdbc.schema;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.lancejdbc.engine.error.FileFailures;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.spill.ScratchFolder;
import io.lancejdbc.engine.type.Names;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.format.store.LocalPaths;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.storage.SchemaPath;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.TableName;
import io.lancejdbc.storage.objects.Counters;
import io.lancejdbc.storage.objects.MemoryObjects;
import io.lancejdbc.storage.objects.ObjectSet;
import io.lancejdbc.storage.objects.OpenSequence;
import io.lancejdbc.storage.objects.SchemaObjects;
import io.lancejdbc.storage.objects.StoredObject;
import io.lancejdbc.storage.objects.StoredSequence;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * One connection's temporary tables, views and sequences, and the external tables that its catalog
 * cannot hold. They hide stored ones of the same name. Any thread may call.
 */
public final class LocalObjects implements AutoCloseable {
  private final List<LocalObject> objects = new CopyOnWriteArrayList<>();

  private final MemoryObjects sequences = new MemoryObjects();
  private final Counters counters = new Counters();
  private final Runnable onChange;
  private volatile @Nullable ScratchFolder folder;

  /** Takes a callback for whenever a name may have changed its meaning. */
  public LocalObjects(Runnable onChange) {

    this.onChange = onChange;
  }

  public List<LocalObject> all() {
    return List.copyOf(objects);
  }

  /** Returns the objects of a stored schema, or for null the temporary ones. */
  public List<LocalObject> in(@Nullable SchemaPath schema) {
    return objects.stream().filter(object -> Objects.equals(object.schema(), schema)).toList();
  }

  /** Returns the object that a reference means; null if it means none of these. */
  public @Nullable LocalObject find(TableReference table, NameResolver names) {
    LocalObject temporary = findTemporary(table);
    if (temporary != null || objects.isEmpty() || !(table instanceof TableReference.Named named)) {
      return temporary;
    }
    boolean mayBeExternal =
        objects.stream()
            .anyMatch(each -> !each.isTemporary() && each.name().equalsIgnoreCase(named.name()));
    return mayBeExternal ? find(names.schema(named.qualifier()), named.name()) : null;
  }

  /** Returns the temporary object that a reference means; null if it means none. */
  public @Nullable LocalObject findTemporary(TableReference table) {
    return !objects.isEmpty()
            && table instanceof TableReference.Named named
            && (named.qualifier().isEmpty() || LocalObject.isTemp(named.qualifier()))
        ? find(null, named.name())
        : null;
  }

  public @Nullable LocalObject find(@Nullable SchemaPath schema, String name) {
    return Names.only("table", name, in(schema), LocalObject::name);
  }

  /** Returns the temporary sequence, or the stored view or sequence, of a name; or else null. */
  public @Nullable FoundObject findObject(List<String> name, NameResolver names) {
    FoundObject temporary = findSequence(name);
    return temporary != null ? temporary : names.findObject(new TableReference.Named(name));
  }

  /**
   * As {@link #findObject}; 42809 for another kind of object, and 42P01 for none.
   *
   * @param kind the word {@code view} or {@code sequence}
   */
  public FoundObject require(List<String> name, String kind, NameResolver names) {
    TableReference.Named named = new TableReference.Named(name);
    boolean local = find(named, names) != null;
    FoundObject found = local ? null : findObject(name, names);
    if (found != null && found.object().kind().equals(kind)) {
      return found;
    }
    String written = SqlText.qualifiedName(name);
    if (found != null || local || names.isTable(named)) {
      throw SqlState.WRONG_OBJECT_TYPE.error(written + " is not a " + kind).about(named.name());
    }
    if (!LocalObject.isTemp(named.qualifier())) {
      names.schema(named.qualifier());
    }
    throw SqlState.NO_SUCH_TABLE.error("There is no " + kind + " " + written).about(named.name());
  }

  /** Finds a table by its exact name, as it is now; null if there is none. */
  public @Nullable TableLocation locate(TableName table, NameResolver names) {
    SchemaPath schema = table.schema();
    LocalObject local = find(schema, table.name());
    if (local != null) {
      return local.location();
    }
    return schema == null ? null : names.catalog().locate(schema, table.name());
  }

  /** Returns the temporary sequence that a name means; null if it means none. */
  public @Nullable FoundObject findSequence(List<String> name) {
    TableReference.Named named = new TableReference.Named(name);
    ObjectSet all = sequences.read();
    StoredObject found =
        named.qualifier().isEmpty() || LocalObject.isTemp(named.qualifier())
            ? all.find(named.name())
            : null;
    return found == null ? null : new FoundObject(null, sequences, all, found);
  }

  /** Returns the views and sequences of a stored schema, or for null the temporary sequences. */
  public SchemaObjects objectsIn(@Nullable SchemaPath schema, NameResolver names) {
    return schema == null ? sequences : names.objectsIn(schema);
  }

  /** Returns the schema of a table that has one; null for a temporary table. */
  public @Nullable SchemaPath schemaOf(TableLocation table) {
    return isTemporary(table) ? null : SchemaPath.parse(table.schema());
  }

  /** Returns the connection's share in the counters of sequences. */
  public Counters counters() {
    return counters;
  }

  /** Opens a sequence for one statement. */
  public OpenSequence open(FoundObject sequence, Cancellation cancellation) {
    return counters.open(
        sequence.store(), sequence.seen(), (StoredSequence) sequence.object(), cancellation);
  }

  /** Adds an object, in the place of another if one is given. */
  public synchronized void put(LocalObject object, @Nullable LocalObject replaced) {
    if (in(object.schema()).stream()
        .anyMatch(other -> other.name().equals(object.name()) && !other.equals(replaced))) {
      throw object.alreadyExists();
    }
    if (object.isTemporary()) {
      sequences.read().checkFree(object.name(), "");
    }
    objects.add(object);
    if (replaced != null) {
      remove(replaced);
    }
    onChange.run();
  }

  /** Forgets an object, and deletes the data of a temporary table. */
  public synchronized void remove(LocalObject object) {
    objects.remove(object);
    onChange.run();
    discard(object.location());
  }

  /** Returns a place for a temporary table's dataset, which no table has had before. */
  public synchronized TableLocation newLocation(String name, Path tempDirectory) {
    ScratchFolder parent = folder;
    if (parent == null) {
      try {
        parent = ScratchFolder.in(tempDirectory, "temp");
      } catch (IOException e) {
        throw (FileFailures.isFull(e) ? SqlState.DISK_FULL : SqlState.IO_ERROR)
            .error(
                "Cannot make a temporary table in " + tempDirectory + "; check temp_directory", e);
      }
      folder = parent;
    }
    String uri = LocalPaths.text(parent.path().resolve(UUID.randomUUID() + ".lance"));
    return new TableLocation(LocalObject.TEMP, name, uri, Map.of());
  }

  /** Deletes a temporary table's dataset, unless an object still refers to it. */
  public synchronized void discard(TableLocation table) {
    if (isAbandoned(table)) {

      delete(LocalPaths.parse(table.uri()));
    }
  }

  /** Points a temporary table at another dataset. */
  public synchronized void move(TableLocation from, TableLocation to) {
    objects.replaceAll(
        object ->
            object.location().equals(from) ? new LocalObject(null, to, object.view()) : object);
    onChange.run();
  }

  /** Tells whether a dataset is a temporary one that no object refers to. */
  public boolean isAbandoned(TableLocation table) {
    return isTemporary(table)
        && objects.stream().noneMatch(object -> object.location().uri().equals(table.uri()));
  }

  public boolean isTemporary(TableLocation table) {
    ScratchFolder parent = folder;
    return parent != null
        && table.uri().startsWith(LocalPaths.text(parent.path()) + File.separator);
  }

  @Override
  public synchronized void close() {
    counters.close();
    objects.clear();
    ScratchFolder used = folder;
    if (used != null) {
      try {
        used.close();
      } catch (IOException e) {
        warnOfLeftover(used.path(), e);
      }
    }
  }

  private static void delete(Path path) {
    try {
      if (Files.exists(path)) {
        MoreFiles.deleteRecursively(path, RecursiveDeleteOption.ALLOW_INSECURE);
      }
    } catch (IOException e) {
      warnOfLeftover(path, e);
    }
  }

  private static void warnOfLeftover(Path path, IOException failure) {
    LoggerFactory.getLogger(LocalObjects.class)
        .warn("Cannot remove {}: {}", path, failure.toString());
  }
}
