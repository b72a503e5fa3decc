package io.lancejdbc.storage.server;

import com.google.common.base.Strings;
import com.google.common.primitives.Longs;
import io.lancejdbc.engine.arrow.ArrowFields;
import io.lancejdbc.engine.arrow.ArrowTypes;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.format.arrow.FieldMetadata;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.VersionMemo;
import io.lancejdbc.storage.filter.StoredPath;
import io.lancejdbc.storage.filter.StoredSchema;
import io.lancejdbc.storage.table.NewFields;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;
import org.lance.namespace.model.DescribeTableRequest;
import org.lance.namespace.model.DescribeTableResponse;
import org.lance.namespace.model.JsonArrowField;
import org.lance.namespace.model.JsonArrowSchema;

/**
 * What a server says about one version of a table, which is cached across statements.
 *
 * @param metadata that of the schema
 */
record ServerVersion(
    Identity identity, StoredSchema schema, Map<String, String> metadata, VersionMemo derived) {
  /** Tells a version from one of the same number in a table that was dropped and made again. */
  record Identity(long number, JsonArrowSchema schema, Map<String, String> summary) {
    static Identity of(TableService service, @Nullable Long version) {
      TableLocation table = service.location();
      DescribeTableResponse answer =
          service.read(
              "open",
              client ->
                  client.describeTable(
                      new DescribeTableRequest()
                          .id(service.id())
                          .version(version)
                          .loadDetailedMetadata(true)
                          .vendCredentials(false)));
      Long number = answer.getVersion();
      if (Boolean.TRUE.equals(answer.getIsOnlyDeclared())) {
        throw SqlState.NO_SUCH_TABLE.error(
            "Table " + table + " does not exist: the server finds no data under that name");
      }
      if (number == null) {
        throw TableService.refusal(
            "open table " + table,
            "the catalog does not tell its version, so it serves no rows of it");
      }
      if (version != null && !version.equals(number)) {
        throw TableService.refusal(
            "open version " + version + " of table " + table, "the server describes another");
      }
      JsonArrowSchema described = answer.getSchema();
      return new Identity(
          number,
          described == null ? new JsonArrowSchema() : described,
          Objects.requireNonNullElse(answer.getMetadata(), Map.of()));
    }

    /** Returns a text that is equal for equal identities, in any process. */
    String text() {
      return new TreeMap<>(summary)
          + " "
          + schema.getFields().stream().map(JsonArrowField::getName).toList();
    }

    /** Returns a number from the manifest's summary, which only some servers send. */
    @Nullable Long summaryValue(String name) {
      return Longs.tryParse(Strings.nullToEmpty(summary.get(name)));
    }
  }

  /** Takes the schema of a query's answer, since a description omits units and zones. */
  static ServerVersion of(Identity identity, Schema answered) {
    Map<String, String> metadata = answered.getCustomMetadata();
    List<Field> fields =
        answered.getFields().stream()
            .filter(field -> !field.getName().equals(StoredPath.ROW_ID.names().get(0)))
            .map(field -> stored(field, identity))
            .toList();
    StoredSchema schema = StoredSchema.of(fields, metadata);
    return new ServerVersion(identity, schema, metadata, new VersionMemo());
  }

  /** An answer holds the address of a blob in place of its bytes. */
  private static Field stored(Field answered, Identity identity) {
    Map<String, String> all = new HashMap<>(answered.getMetadata());
    for (JsonArrowField described : identity.schema().getFields()) {
      if (answered.getName().equals(described.getName()) && described.getMetadata() != null) {
        all.putAll(described.getMetadata());
      }
    }
    Field merged = NewFields.withMetadata(answered, all);
    if (ArrowTypes.of(merged).kind() != TypeKind.BLOB) {
      return answered;
    }
    return NewFields.withMetadata(
        FieldMetadata.hasStructBlob(merged)
            ? FieldMetadata.structBlob(answered.getName(), answered.isNullable())
            : ArrowFields.of(answered.getName(), DataType.BLOB, answered.isNullable()),
        all);
  }
}
