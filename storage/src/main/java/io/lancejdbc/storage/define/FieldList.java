package io.lancejdbc.storage.define;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.protobuf.ByteString;
import io.lancejdbc.format.commit.ManifestDraft;
import io.lancejdbc.format.proto.Manifests.FieldEntry;
import io.lancejdbc.format.table.SchemaField;
import io.lancejdbc.format.write.FieldEntries;
import io.lancejdbc.storage.ColumnMetadata;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Edits the fields of a manifest. The entries that an edit does not concern stay as they are. */
record FieldList(List<FieldEntry> entries) {
  static FieldList of(ManifestDraft draft) {
    return new FieldList(draft.previous().proto().getFieldsList());
  }

  List<FieldEntry> plus(SchemaField column) throws IOException {
    return ImmutableList.copyOf(Iterables.concat(entries, FieldEntries.of(List.of(column))));
  }

  List<FieldEntry> changing(SchemaField column, UnaryOperator<FieldEntry.Builder> change) {
    return entries.stream()
        .map(
            entry -> entry.getId() == column.id() ? change.apply(entry.toBuilder()).build() : entry)
        .toList();
  }

  List<FieldEntry> without(SchemaField column) {
    Set<Integer> ids = ids(column).collect(Collectors.toSet());
    return entries.stream().filter(entry -> !ids.contains(entry.getId())).toList();
  }

  /** Puts a column with other ids in the place of one, also within the primary key. */
  List<FieldEntry> replacing(SchemaField old, SchemaField column, List<SchemaField> key)
      throws IOException {
    List<Integer> keyIds =
        key.stream().map(part -> part.id() == old.id() ? column.id() : part.id()).toList();
    List<FieldEntry> edited = new ArrayList<>(without(old));
    edited.addAll(
        Iterables.indexOf(entries, entry -> entry.getId() == old.id()),
        FieldEntries.of(List.of(column)));
    if (keyIds.contains(column.id())) {
      // Without positions, the order of a key is that of its ids.
      edited.replaceAll(
          entry ->
              keyIds.contains(entry.getId())
                  ? entry.toBuilder()
                      .setPrimaryKey(true)
                      .setKeyPosition(keyIds.indexOf(entry.getId()) + 1)
                      .build()
                  : entry);
    }
    return edited;
  }

  /** Makes some columns, or none, the primary key. */
  List<FieldEntry> withKey(List<String> columns) {
    List<FieldEntry> edited = new ArrayList<>();
    for (FieldEntry entry : entries) {
      FieldEntry.Builder field = entry.toBuilder().clearPrimaryKey().clearKeyPosition();
      field
          .clearMetadata()
          .addAllMetadata(
              Iterables.filter(
                  entry.getMetadataList(),
                  pair -> !pair.getKey().startsWith(ColumnMetadata.PRIMARY_KEY)));
      int position = entry.getParentId() < 0 ? columns.indexOf(entry.getName()) : -1;
      if (position >= 0) {
        field.setNullable(false).setPrimaryKey(true).setKeyPosition(position + 1);
        new TreeMap<>(ColumnMetadata.ofKeyColumn(position))
            .forEach(
                (key, value) ->
                    field
                        .addMetadataBuilder()
                        .setKey(key)
                        .setValue(ByteString.copyFromUtf8(value)));
      }
      edited.add(field.build());
    }
    return edited;
  }

  private static Stream<Integer> ids(SchemaField field) {
    return Stream.concat(Stream.of(field.id()), field.children().stream().flatMap(FieldList::ids));
  }
}
