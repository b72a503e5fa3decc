package io.lancejdbc.format.commit;

import com.google.common.collect.Iterables;
import com.google.protobuf.ByteString;
import io.lancejdbc.format.proto.Manifests.BytesPair;
import io.lancejdbc.format.proto.Manifests.FieldEntry;
import io.lancejdbc.format.proto.Manifests.Manifest;
import io.lancejdbc.format.proto.Manifests.TextPair;
import io.lancejdbc.format.proto.Transactions.Transaction.UpdateConfig;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sets entries of a draft's config and metadata. A null value removes its key. */
public final class MetadataEdits {
  private final ManifestDraft draft;
  private final Manifest.Builder manifest;

  MetadataEdits(ManifestDraft draft) {
    this.draft = draft;
    this.manifest = draft.manifest;
  }

  public void setConfig(String key, @Nullable String value) {
    List<TextPair> pairs = withText(manifest.getConfigList(), key, value);
    manifest.clearConfig().addAllConfig(pairs);
    record().getConfigBuilder().addEntries(edit(key, value));
  }

  public void setTableMetadata(String key, @Nullable String value) {
    List<TextPair> pairs = withText(manifest.getTableMetadataList(), key, value);
    manifest.clearTableMetadata().addAllTableMetadata(pairs);
    record().getTableMetadataBuilder().addEntries(edit(key, value));
  }

  public void setSchemaMetadata(String key, @Nullable String value) {
    List<BytesPair> pairs = withBytes(manifest.getSchemaMetadataList(), key, value);
    manifest.clearSchemaMetadata().addAllSchemaMetadata(pairs);
    record().getSchemaMetadataBuilder().addEntries(edit(key, value));
  }

  public void setFieldMetadata(int fieldId, String key, @Nullable String value) {
    int position = Iterables.indexOf(manifest.getFieldsList(), field -> field.getId() == fieldId);
    FieldEntry field = manifest.getFields(position);
    List<BytesPair> pairs = withBytes(field.getMetadataList(), key, value);
    manifest.setFields(position, field.toBuilder().clearMetadata().addAllMetadata(pairs));
    UpdateConfig.Builder record = record();
    int known = Iterables.indexOf(record.getFieldMetadataList(), e -> e.getFieldId() == fieldId);
    (known < 0 ? record.addFieldMetadataBuilder() : record.getFieldMetadataBuilder(known))
        .setFieldId(fieldId)
        .getEditsBuilder()
        .addEntries(edit(key, value));
  }

  /** A transaction names one operation, and any other conflicts with more than this one. */
  private UpdateConfig.Builder record() {
    return draft.isEmpty() || draft.transaction.hasUpdateConfig()
        ? draft.transaction.getUpdateConfigBuilder()
        : UpdateConfig.newBuilder();
  }

  private static UpdateConfig.Edit edit(String key, @Nullable String value) {
    UpdateConfig.Edit.Builder edit = UpdateConfig.Edit.newBuilder().setKey(key);
    return (value == null ? edit : edit.setValue(value)).build();
  }

  static List<BytesPair> pairs(Map<String, String> entries) {
    return entries.entrySet().stream().map(each -> pair(each.getKey(), each.getValue())).toList();
  }

  private static BytesPair pair(String key, String value) {
    return BytesPair.newBuilder().setKey(key).setValue(ByteString.copyFromUtf8(value)).build();
  }

  private static List<BytesPair> withBytes(
      List<BytesPair> pairs, String key, @Nullable String value) {
    List<BytesPair> edited = new ArrayList<>(pairs);
    edited.removeIf(pair -> pair.getKey().equals(key));
    if (value != null) {
      edited.add(pair(key, value));
    }
    return edited;
  }

  private static List<TextPair> withText(List<TextPair> pairs, String key, @Nullable String value) {
    List<TextPair> edited = new ArrayList<>(pairs);
    edited.removeIf(pair -> pair.getKey().equals(key));
    if (value != null) {
      edited.add(TextPair.newBuilder().setKey(key).setValue(value).build());
    }
    return edited;
  }
}
