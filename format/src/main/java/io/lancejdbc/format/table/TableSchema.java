package io.lancejdbc.format.table;

import com.google.common.collect.Iterables;
import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.proto.Manifests.FieldEntry;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** The columns of a version, as trees of fields with ids. */
public final class TableSchema {
  private static final int NO_PARENT = -1;
  private static final int MAX_DEPTH = 128;

  private final List<SchemaField> columns;
  private final Map<Integer, List<String>> paths = new HashMap<>();
  private final Map<Integer, SchemaField> fields = new HashMap<>();
  private final Map<String, SchemaField> byName = new HashMap<>();
  private final List<SchemaField> primaryKey;

  /** Reads the entries of a manifest or a transaction, in which a parent precedes its parts. */
  public TableSchema(List<FieldEntry> entries) throws MalformedFileException {
    Map<Integer, List<FieldEntry>> parts = new HashMap<>();
    List<FieldEntry> top = new ArrayList<>();
    List<FieldEntry> key = new ArrayList<>();
    parts.put(NO_PARENT, top);
    for (FieldEntry entry : entries) {
      List<FieldEntry> siblings = parts.get(entry.getParentId());
      if (siblings == null || entry.getId() < 0) {
        throw new MalformedFileException("the field " + entry.getName() + " has no parent or id");
      }
      if (parts.put(entry.getId(), new ArrayList<>()) != null) {
        throw new MalformedFileException("two fields have the id " + entry.getId());
      }
      siblings.add(entry);
      if (entry.getPrimaryKey() || entry.getKeyPosition() != 0) {
        key.add(entry);
      }
    }
    columns = build(top, List.of(), parts, new LogicalTypes());
    columns.forEach(column -> byName.putIfAbsent(column.name(), column));
    primaryKey = key.isEmpty() ? List.of() : inKeyOrder(key);
  }

  private List<SchemaField> build(
      List<FieldEntry> entries,
      List<String> parent,
      Map<Integer, List<FieldEntry>> parts,
      LogicalTypes types)
      throws MalformedFileException {
    List<SchemaField> built = new ArrayList<>();
    for (FieldEntry entry : entries) {
      List<String> path = new ArrayList<>(parent);
      path.add(entry.getName());
      SchemaField field =
          path.size() > MAX_DEPTH
              ? new SchemaField(
                  entry.getId(),
                  LogicalTypes.unknown(entry, "nested more than " + MAX_DEPTH + " deep"),
                  List.of())
              : field(
                  entry,
                  build(Objects.requireNonNull(parts.get(entry.getId())), path, parts, types),
                  types);
      paths.put(field.id(), List.copyOf(path));
      fields.put(field.id(), field);
      built.add(field);
    }
    return List.copyOf(built);
  }

  private static SchemaField field(FieldEntry entry, List<SchemaField> children, LogicalTypes types)
      throws MalformedFileException {
    Field nested = LogicalTypes.nested(entry, arrow(children));
    return nested == null
        ? new SchemaField(entry.getId(), types.leaf(entry), List.of())
        : new SchemaField(entry.getId(), nested, children);
  }

  private static List<Field> arrow(List<SchemaField> fields) {
    List<Field> arrow = new ArrayList<>(fields.size());
    for (SchemaField field : fields) {
      arrow.add(field.field());
    }
    return Collections.unmodifiableList(arrow);
  }

  /** Fields without a position, which is 0, follow the others in the order of their ids. */
  private List<SchemaField> inKeyOrder(List<FieldEntry> key) {
    return key.stream()
        .sorted(
            Comparator.comparingLong(
                    (FieldEntry entry) -> Integer.toUnsignedLong(entry.getKeyPosition() - 1))
                .thenComparingInt(FieldEntry::getId))
        .map(entry -> fields.get(entry.getId()))
        .filter(Objects::nonNull)
        .toList();
  }

  public List<SchemaField> columns() {
    return columns;
  }

  /** Returns the Arrow field of each column. */
  public List<Field> arrowFields() {
    return arrow(columns);
  }

  /** Returns the column or part with an id, or null. */
  public @Nullable SchemaField field(int id) {
    return fields.get(id);
  }

  /** Returns the column and the parts within it that some names lead through. */
  public List<SchemaField> fieldsTo(List<String> names) {
    List<SchemaField> found =
        new ArrayList<>(List.of(Objects.requireNonNull(byName.get(names.get(0)))));
    for (String name : names.subList(1, names.size())) {
      found.add(
          Iterables.find(found.get(found.size() - 1).children(), part -> part.name().equals(name)));
    }
    return found;
  }

  /** Returns the names that lead to each column and part, by its id. */
  public Map<Integer, List<String>> paths() {
    return Collections.unmodifiableMap(paths);
  }

  /** Returns the fields of the primary key, in its order. */
  public List<SchemaField> primaryKey() {
    return primaryKey;
  }
}
