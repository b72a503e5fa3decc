package io.lancejdbc.format.array;

import io.lancejdbc.engine.arrow.ArrowTypes;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.format.UnsupportedFormatException;
import io.lancejdbc.format.file.Expect;
import io.lancejdbc.format.file.FileInput;
import io.lancejdbc.format.file.StoredPage;
import io.lancejdbc.format.proto.ArrayEncodings.ArrayEncoding;
import io.lancejdbc.format.table.SchemaField;
import io.lancejdbc.format.value.BytesFormat;
import io.lancejdbc.format.value.FragmentFiles;
import io.lancejdbc.format.value.ValueFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** Finds the columns of a field. In version 2.0 each list and struct has one, like each leaf. */
final class Nodes {
  private static final Field BYTE = Field.notNullable("item", new ArrowType.Int(Byte.SIZE, true));

  private final FragmentFiles files;

  Nodes(FragmentFiles files) {
    this.files = files;
  }

  /** Returns the node of a column, or of a field that some structs lead to. */
  Node of(List<SchemaField> path) throws IOException {
    for (int depth = 0; depth < path.size() - 1; depth++) {
      FragmentFiles.Located packed = packed(path.get(depth));
      if (packed != null) {
        return packedField(packed, path.subList(depth, path.size()));
      }
    }
    return node(path.get(path.size() - 1), files.rows());
  }

  private Node node(SchemaField field, long count) throws IOException {
    DataType type = ArrowTypes.of(field.field());
    List<FragmentFiles.Located> places = files.findAll(field);
    if (places.isEmpty() && filesOfLeaves(field).isEmpty()) {
      return new MissingNode(type);
    }
    if (type.kind() == TypeKind.STRUCT && packed(field) == null) {
      List<Node> fields = new ArrayList<>();
      for (SchemaField child : field.children()) {
        fields.add(node(child, count));
      }
      return new StructNode(type, fields);
    }
    Expect.that(!places.isEmpty(), "a list has items but no offsets");
    return switch (ArrowTypes.storage(field.field()).getTypeID()) {
      case List, LargeList, Map ->
          new ListNode(
              type,
              null,
              offsets(field, places),
              count,
              files,
              items -> node(field.children().get(0), items));
      default -> leaf(field.field(), Objects.requireNonNull(files.find(field)), count);
    };
  }

  /** Returns the column of a struct if that holds its fields too. */
  private FragmentFiles.@Nullable Located packed(SchemaField struct) throws IOException {

    for (FragmentFiles.Located located : files.findAll(struct)) {
      if (!located.column().pages().isEmpty() && !firstEncoding(located).hasStruct()) {
        return located;
      }
    }
    return null;
  }

  private static ArrayEncoding firstEncoding(FragmentFiles.Located located) throws IOException {
    List<StoredPage> pages = located.column().pages();
    return pages.isEmpty() ? ArrayEncoding.getDefaultInstance() : Encodings.of(pages.get(0));
  }

  /** Each file that holds a part of a list has offsets for it, which fit only its own items. */
  private FragmentFiles.Located offsets(SchemaField list, List<FragmentFiles.Located> places)
      throws IOException {
    Set<FileInput> holders = filesOfLeaves(list);
    for (FragmentFiles.Located place : places) {
      if (holders.stream().allMatch(place.input()::equals)) {
        return place;
      }
    }
    throw new UnsupportedFormatException("a list whose parts lie in several files of version 2.0");
  }

  private Set<FileInput> filesOfLeaves(SchemaField field) throws IOException {
    Set<FileInput> holders = new HashSet<>();
    if (field.children().isEmpty()) {
      files.findAll(field).forEach(place -> holders.add(place.input()));
    }
    for (SchemaField child : field.children()) {
      holders.addAll(filesOfLeaves(child));
    }
    return holders;
  }

  private Node leaf(Field field, FragmentFiles.Located located, long count) throws IOException {
    ValueFormat format = ValueFormat.of(field);
    DataType type = format.type();
    if (Encodings.holdsBlobs(located.column())) {
      return column(type, located, count, page -> BlobValues.of(type, page));
    }
    if (format instanceof BytesFormat strings && firstEncoding(located).hasList()) {
      FragmentFiles.Located bytes = new FragmentFiles.Located(located.input(), located.index() + 1);
      return new ListNode(type, strings, located, count, files, items -> leaf(BYTE, bytes, items));
    }
    boolean dictionary = field.getDictionary() != null;
    return column(type, located, count, page -> new Decoders(page, dictionary).of(format));
  }

  private Node packedField(FragmentFiles.Located located, List<SchemaField> path)
      throws IOException {
    ValueFormat format = ValueFormat.of(path.get(0).field());
    return column(
        ArrowTypes.of(path.get(path.size() - 1).field()),
        located,
        files.rows(),
        page -> {
          if (!(new Decoders(page, false).of(format) instanceof PackedValues whole)) {
            throw Encodings.misplaced(page.encoding(), "a packed struct");
          }
          PackedValues values = whole;
          for (int depth = 1; depth < path.size(); depth++) {
            values = values.field(path.get(depth - 1).children().indexOf(path.get(depth)));
          }
          return values;
        });
  }

  private Node column(
      DataType type, FragmentFiles.Located located, long count, Pages.Opener<Values> opener)
      throws IOException {
    return new ColumnNode(type, new Pages<>(located, count, files, opener));
  }
}
