package io.lancejdbc.storage.client;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.lakehouse.Ids;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.lance.namespace.LanceNamespace;
import org.lance.namespace.errors.ErrorCode;
import org.lance.namespace.model.CreateNamespaceRequest;
import org.lance.namespace.model.DeregisterTableRequest;
import org.lance.namespace.model.DropNamespaceRequest;
import org.lance.namespace.model.RegisterTableRequest;
import org.lance.namespace.model.RenameTableRequest;

/** The requests that every kind of backend makes, with the SQLState of each expected refusal. */
public final class ChangeRequests {
  private ChangeRequests() {}

  public static void createNamespace(
      LanceNamespace client, List<String> id, Map<String, String> properties) {
    send(
        id,
        () -> client.createNamespace(new CreateNamespaceRequest().id(id).properties(properties)));
  }

  public static void dropNamespace(LanceNamespace client, List<String> id) {
    send(id, () -> client.dropNamespace(new DropNamespaceRequest().id(id)));
  }

  public static void register(LanceNamespace client, List<String> id, String location) {
    send(id, () -> client.registerTable(new RegisterTableRequest().id(id).location(location)));
  }

  public static void deregister(LanceNamespace client, List<String> id) {
    send(id, () -> client.deregisterTable(new DeregisterTableRequest().id(id)));
  }

  public static void rename(LanceNamespace client, List<String> id, List<String> newId) {
    RenameTableRequest request =
        new RenameTableRequest()
            .id(id)
            .newNamespaceId(Ids.parent(newId))
            .newTableName(Ids.name(newId));
    send(newId, () -> client.renameTable(request));
  }

  public static <T> T send(List<String> id, Supplier<T> request) {
    try {
      return request.get();
    } catch (RuntimeException e) {
      String name = SqlText.qualifiedName(id);
      ErrorCode code = NamespaceErrors.codeOf(e);
      throw switch (code) {
        case TABLE_ALREADY_EXISTS -> tableExists(id);
        case TABLE_NOT_FOUND -> noSuchTable(id);
        case NAMESPACE_ALREADY_EXISTS -> schemaExists(id);
        case NAMESPACE_NOT_FOUND ->
            SqlState.NO_SUCH_SCHEMA.error("The catalog has no schema for " + name).about(name);
        case NAMESPACE_NOT_EMPTY -> schemaNotEmpty(id);
        default -> e;
      };
    }
  }

  public static QueryException schemaExists(List<String> id) {
    String name = SqlText.qualifiedName(id);
    return SqlState.SCHEMA_EXISTS.error("The catalog already has the name " + name).about(name);
  }

  public static QueryException schemaNotEmpty(List<String> id) {
    String name = SqlText.qualifiedName(id);
    return SqlState.SCHEMA_NOT_EMPTY.error("Schema " + name + " is not empty").about(name);
  }

  public static QueryException tableExists(List<String> id) {
    return SqlState.TABLE_EXISTS
        .error("Table " + SqlText.qualifiedName(id) + " already exists")
        .about(SqlText.qualifiedName(id));
  }

  public static QueryException noSuchTable(List<String> id) {
    return SqlState.NO_SUCH_TABLE
        .error("Table " + SqlText.qualifiedName(id) + " does not exist")
        .about(SqlText.qualifiedName(id));
  }

  public static QueryException cannotRename(List<String> id, String reason) {
    return SqlState.NOT_SUPPORTED
        .error(
            "Table " + SqlText.qualifiedName(id) + " cannot be renamed safely, because " + reason)
        .about(SqlText.qualifiedName(id))
        .withRemedy("copy it with CREATE TABLE AS, and drop it");
  }
}
