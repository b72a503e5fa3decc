package io.lancejdbc.lakehouse.hive;

import io.lancejdbc.lakehouse.Entry;
import io.lancejdbc.lakehouse.Failures;
import io.lancejdbc.lakehouse.Registry;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.hive.metastore.api.ClientCapabilities;
import org.apache.hadoop.hive.metastore.api.ClientCapability;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.GetCatalogRequest;
import org.apache.hadoop.hive.metastore.api.GetTableRequest;
import org.apache.hadoop.hive.metastore.api.GetTablesRequest;
import org.apache.hadoop.hive.metastore.api.PrincipalType;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.jspecify.annotations.Nullable;
import org.lance.namespace.errors.ErrorCode;

/**
 * One catalog of a Hive Metastore, where a Lance table is an external table marked so. The
 * metastore stores one as managed if its client left out the parameter {@code EXTERNAL}, as the
 * Lance project's do.
 */
public final class HiveRegistry implements Registry {
  private static final String EXTERNAL = "EXTERNAL_TABLE";
  private static final String MANAGED = "MANAGED_TABLE";
  private static final String DESCRIPTION = "database.description";
  private static final String LOCATION = "database.location-uri";
  private static final String OWNER = "database.owner";
  private static final String OWNER_TYPE = "database.owner-type";
  private static final int TABLES_PER_CALL = 100;

  private final Metastore metastore;
  private final @Nullable String catalog;

  /** A null catalog is the metastore's default, and a time-out of zero is none. */
  public HiveRegistry(
      String host,
      int port,
      @Nullable String catalog,
      Duration connectTimeout,
      Duration readTimeout,
      int maxRetries) {
    this.catalog = catalog;
    this.metastore = new Metastore(host, port, connectTimeout, readTimeout, maxRetries);
  }

  @Override
  public List<String> namespaces(List<String> parent) {
    if (!parent.isEmpty()) {
      return List.of();
    }
    if (catalog == null) {
      return metastore.read(ErrorCode.INTERNAL, client -> client.get_all_databases());
    }
    // A catalog that does not exist would be listed as empty.
    metastore.read(
        ErrorCode.INVALID_INPUT, client -> client.get_catalog(new GetCatalogRequest(catalog)));
    return metastore.read(ErrorCode.INTERNAL, client -> client.get_databases(qualified("")));
  }

  @Override
  public Map<String, String> namespaceProperties(List<String> id) {
    Database database = database(id);
    Map<String, String> properties =
        new HashMap<>(Objects.requireNonNullElse(database.getParameters(), Map.of()));
    properties.put(DESCRIPTION, database.getDescription());
    properties.put(LOCATION, database.getLocationUri());
    properties.put(OWNER, database.getOwnerName());
    properties.put(OWNER_TYPE, database.isSetOwnerType() ? database.getOwnerType().name() : null);
    properties.values().removeIf(Objects::isNull);
    return properties;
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
    database.setDescription(parameters.remove(DESCRIPTION));
    database.setLocationUri(parameters.remove(LOCATION));
    database.setOwnerName(parameters.remove(OWNER));
    database.setOwnerType(ownerType(parameters.remove(OWNER_TYPE)));
    database.setCatalogName(catalog);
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
        client ->
            client.drop_database(
                qualified(id.get(0)), /* deleteData= */ false, /* cascade= */ false));
  }

  @Override
  public Map<String, Boolean> tables(List<String> namespace) {
    String database = database(namespace).getName();
    List<String> names =
        metastore.read(
            ErrorCode.NAMESPACE_NOT_FOUND, client -> client.get_all_tables(qualified(database)));
    // The metastore may omit the details of tables that need capabilities that this client lacks.
    Map<String, Boolean> tables = new HashMap<>();
    names.forEach(name -> tables.put(name, false));
    for (int from = 0; from < names.size(); from += TABLES_PER_CALL) {
      GetTablesRequest request = new GetTablesRequest(database);
      request.setCatName(catalog);
      request.setCapabilities(capabilities());
      request.setTblNames(names.subList(from, Math.min(from + TABLES_PER_CALL, names.size())));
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
    table.setCatName(catalog);
    table.setDbName(id.get(0));
    table.setTableName(newName(id.get(1)));
    table.setTableType(EXTERNAL);
    table.setSd(storage);
    table.setPartitionKeys(List.of());
    table.setParameters(new HashMap<>(properties));
    // Without this parameter the table is managed, and the metastore deletes its files on a drop.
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
        client -> client.drop_table(qualified(id.get(0)), id.get(1), /* deleteData= */ false));
  }

  @Override
  public void renameTable(List<String> id, List<String> newId) {
    checkLevels(newId.subList(0, newId.size() - 1), 1);
    Table table = load(id);
    if (!EXTERNAL.equals(table.getTableType()) || isSet(table, "TRANSLATED_TO_EXTERNAL")) {
      throw Failures.of(
          ErrorCode.UNSUPPORTED,
          "the metastore manages this table and may move its files away from its writers; copy it"
              + " with CREATE TABLE AS, and drop it");
    }
    table.setDbName(newId.get(0));
    table.setTableName(newName(newId.get(1)));
    metastore.change(
        ErrorCode.TABLE_NOT_FOUND,
        ErrorCode.TABLE_ALREADY_EXISTS,
        client -> client.alter_table(qualified(id.get(0)), id.get(1), table));
  }

  @Override
  public void close() {
    metastore.close();
  }

  private Database database(List<String> id) {
    checkLevels(id, 1);
    return metastore.read(
        ErrorCode.NAMESPACE_NOT_FOUND, client -> client.get_database(qualified(id.get(0))));
  }

  private Table load(List<String> id) {
    checkLevels(id, 2);
    GetTableRequest request = new GetTableRequest(id.get(0), id.get(1));
    request.setCatName(catalog);
    request.setCapabilities(capabilities());
    return metastore.read(
        ErrorCode.TABLE_NOT_FOUND, client -> client.get_table_req(request).getTable());
  }

  /** Names the catalog in a call that has no field for it. */
  private String qualified(String database) {
    return catalog == null ? database : "@" + catalog + "#" + database;
  }

  private static PrincipalType ownerType(@Nullable String name) {
    for (PrincipalType type : PrincipalType.values()) {
      if (type.name().equalsIgnoreCase(Objects.requireNonNullElse(name, "USER"))) {
        return type;
      }
    }
    throw Failures.of(ErrorCode.INVALID_INPUT, OWNER_TYPE + " is USER, ROLE or GROUP");
  }

  /** Without this, one insert-only table would fail the listing of its schema. */
  private static ClientCapabilities capabilities() {
    return new ClientCapabilities(List.of(ClientCapability.INSERT_ONLY_TABLES));
  }

  private static boolean isSet(Table table, String parameter) {
    return table.isSetParameters() && Boolean.parseBoolean(table.getParameters().get(parameter));
  }

  private static Entry entry(Table table) {
    Map<String, String> parameters = Objects.requireNonNullElse(table.getParameters(), Map.of());
    String location = table.isSetSd() ? table.getSd().getLocation() : null;
    boolean plain =
        EXTERNAL.equals(table.getTableType())
            || (MANAGED.equals(table.getTableType()) && !isSet(table, "transactional"));
    return new Entry(
        plain && Entry.marksLance(parameters),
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
