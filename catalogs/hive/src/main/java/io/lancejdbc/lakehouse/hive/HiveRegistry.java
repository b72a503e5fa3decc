package io.lancejdbc.lakehouse.hive;

import io.lancejdbc.lakehouse.Entry;
import io.lancejdbc.lakehouse.Failures;
import io.lancejdbc.lakehouse.Registry;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.GetTableRequest;
import org.apache.hadoop.hive.metastore.api.GetTablesRequest;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.jspecify.annotations.Nullable;
import org.lance.namespace.errors.ErrorCode;

/** The default catalog of a Hive Metastore, where a Lance table is an external table marked so. */
public final class HiveRegistry implements Registry {
  private static final String EXTERNAL = "EXTERNAL_TABLE";
  private static final int TABLES_PER_CALL = 100;

  private final Metastore metastore;

  /** A time-out of zero is none. */
  public HiveRegistry(
      String host, int port, Duration connectTimeout, Duration readTimeout, int maxRetries) {
    this.metastore = new Metastore(host, port, connectTimeout, readTimeout, maxRetries);
  }

  @Override
  public List<String> namespaces(List<String> parent) {
    return parent.isEmpty()
        ? metastore.read(ErrorCode.INTERNAL, client -> client.get_all_databases())
        : List.of();
  }

  @Override
  public Map<String, String> namespaceProperties(List<String> id) {
    return Objects.requireNonNullElse(database(id).getParameters(), Map.of());
  }

  @Override
  public @Nullable String namespaceLocation(List<String> id) {
    return database(id).getLocationUri();
  }

  @Override
  public void createNamespace(List<String> id, Map<String, String> properties) {
    if (id.size() > 1) {
      throw Failures.of(ErrorCode.UNSUPPORTED, "a Hive Metastore has one level of schemas");
    }
    Map<String, String> parameters = new HashMap<>(properties);
    Database database = new Database();
    database.setName(newName(id.get(0)));
    database.setDescription(parameters.remove("database.description"));
    database.setLocationUri(parameters.remove("database.location-uri"));
    database.setOwnerName(parameters.remove("database.owner"));
    database.setParameters(parameters);
    metastore.change(
        ErrorCode.NAMESPACE_NOT_FOUND,
        ErrorCode.NAMESPACE_ALREADY_EXISTS,
        client -> client.create_database(database));
  }

  @Override
  public void dropNamespace(List<String> id) {
    checkLevels(id, 1);
    metastore.change(
        ErrorCode.NAMESPACE_NOT_FOUND,
        ErrorCode.NAMESPACE_NOT_EMPTY,
        client -> client.drop_database(id.get(0), /* deleteData= */ false, /* cascade= */ false));
  }

  @Override
  public Map<String, Boolean> tables(List<String> namespace) {
    String database = database(namespace).getName();
    List<String> names =
        metastore.read(ErrorCode.NAMESPACE_NOT_FOUND, client -> client.get_all_tables(database));
    // The metastore leaves out the details of tables that need more of a client, such as ACID ones.
    Map<String, Boolean> tables = new HashMap<>();
    names.forEach(name -> tables.put(name, false));
    List<String> external =
        metastore.read(
            ErrorCode.NAMESPACE_NOT_FOUND,
            client -> client.get_tables_by_type(database, "*", EXTERNAL));
    for (int from = 0; from < external.size(); from += TABLES_PER_CALL) {
      GetTablesRequest request = new GetTablesRequest(database);
      request.setTblNames(
          external.subList(from, Math.min(from + TABLES_PER_CALL, external.size())));
      for (Table table :
          metastore.read(
              ErrorCode.NAMESPACE_NOT_FOUND,
              client -> client.get_table_objects_by_name_req(request).getTables())) {
        tables.put(table.getTableName(), entry(table).isLance());
      }
    }
    return tables;
  }

  @Override
  public @Nullable Entry table(List<String> id) {
    return Failures.unlessMissing(() -> entry(load(id)));
  }

  @Override
  public void createTable(List<String> id, String location, Map<String, String> properties) {
    checkLevels(id.subList(0, id.size() - 1), 1);
    StorageDescriptor storage = new StorageDescriptor();
    storage.setLocation(location);
    storage.setCols(List.of());
    storage.setSerdeInfo(new SerDeInfo());
    Table table = new Table();
    table.setDbName(id.get(0));
    table.setTableName(newName(id.get(1)));
    table.setTableType(EXTERNAL);
    table.setSd(storage);
    table.setPartitionKeys(List.of());
    table.setParameters(new HashMap<>(properties));
    // Without the parameter the metastore takes the table, and its files, for its own.
    table.putToParameters("EXTERNAL", "TRUE");
    metastore.change(
        ErrorCode.NAMESPACE_NOT_FOUND,
        ErrorCode.TABLE_ALREADY_EXISTS,
        client -> client.create_table(table));
  }

  @Override
  public void removeTable(List<String> id) {
    checkLevels(id, 2);
    metastore.change(
        ErrorCode.TABLE_NOT_FOUND,
        ErrorCode.CONCURRENT_MODIFICATION,
        client -> client.drop_table(id.get(0), id.get(1), /* deleteData= */ false));
  }

  @Override
  public void renameTable(List<String> id, List<String> newId) {
    checkLevels(newId.subList(0, newId.size() - 1), 1);
    Table table = load(id);
    table.setDbName(newId.get(0));
    table.setTableName(newName(newId.get(1)));
    metastore.change(
        ErrorCode.TABLE_NOT_FOUND,
        ErrorCode.TABLE_ALREADY_EXISTS,
        client -> client.alter_table(id.get(0), id.get(1), table));
  }

  @Override
  public void close() {
    metastore.close();
  }

  private Database database(List<String> id) {
    checkLevels(id, 1);
    return metastore.read(ErrorCode.NAMESPACE_NOT_FOUND, client -> client.get_database(id.get(0)));
  }

  private Table load(List<String> id) {
    checkLevels(id, 2);
    GetTableRequest request = new GetTableRequest(id.get(0), id.get(1));
    return metastore.read(
        ErrorCode.TABLE_NOT_FOUND, client -> client.get_table_req(request).getTable());
  }

  private static Entry entry(Table table) {
    Map<String, String> parameters = Objects.requireNonNullElse(table.getParameters(), Map.of());
    String location = table.isSetSd() ? table.getSd().getLocation() : null;
    return new Entry(
        EXTERNAL.equals(table.getTableType()) && Entry.marksLance(parameters),
        Objects.requireNonNullElse(location, ""),
        parameters,
        "");
  }

  /** The metastore trims names, and reads some punctuation as a pattern or as a catalog's name. */
  private static void checkLevels(List<String> id, int levels) {
    if (id.size() != levels
        || !id.stream().allMatch(name -> name.matches("[^@#!*|\\s]+( +[^@#!*|\\s]+)*"))) {
      throw Failures.noNamespace(id);
    }
  }

  private static String newName(String name) {
    if (!name.matches("\\w+")) {
      throw Failures.of(
          ErrorCode.INVALID_INPUT, "a name in a Hive Metastore has only letters, digits and _");
    }
    return name;
  }
}
