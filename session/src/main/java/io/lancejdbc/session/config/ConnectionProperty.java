package io.lancejdbc.session.config;

import io.lancejdbc.storage.SchemaPath;
import io.lancejdbc.storage.config.CatalogOptions;
import io.lancejdbc.storage.config.PropertyText;
import io.lancejdbc.storage.config.Secrets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Every property of a connection. A name that ends in {@code .*} stands for a family. */
public enum ConnectionProperty {
  SCHEMA("schema", SchemaPath.ROOT_NAME, true, "The current schema"),
  PARENT("parent", null, false, "The namespace that is shown as the root"),
  CREATE("create", false, false, "Create the local directory if it is missing"),
  READ_ONLY("read_only", false, false, "Refuse writes"),
  FILE_ACCESS("file_access", true, false, "Allow paths in SQL"),
  MANIFEST_ENABLED(
      "manifest_enabled", true, false, "Use a directory's manifest, which holds child schemas"),
  IMPL("impl", null, false, "The LanceNamespace class that serves the catalog"),
  WAREHOUSE("warehouse", null, false, "The warehouse of an Iceberg REST catalog"),
  CATALOG("catalog", null, false, "The catalog to open on a Polaris or Unity server"),
  ROOT("root", null, false, "Where an Iceberg, Polaris, Unity or Hive catalog's new tables go"),
  DELIMITER(
      "delimiter", CatalogOptions.DEFAULT_DELIMITER, false, "What joins the levels of a REST id"),
  AUTH_TOKEN("auth_token", null, false, "The bearer token for a REST service"),
  API_KEY("api_key", null, false, "The API key for a REST service"),
  OAUTH2_ENDPOINT("oauth2_endpoint", null, false, "The URL that gives OAuth2 access tokens"),
  OAUTH2_CLIENT_ID("oauth2_client_id", null, false, "The OAuth2 client's id"),
  OAUTH2_CLIENT_SECRET("oauth2_client_secret", null, false, "The OAuth2 client's secret"),
  OAUTH2_SCOPE("oauth2_scope", null, false, "The OAuth2 scopes to ask for"),
  TRUST_STORE("trust_store", null, false, "The file of certificates that a REST client trusts"),
  TRUST_STORE_PASSWORD("trust_store_password", null, false, "The password of the trust store"),
  MAX_RETRIES(
      "max_retries",
      CatalogOptions.DEFAULT_MAX_RETRIES,
      false,
      "How often a REST request that changes nothing is repeated"),
  HEADERS("headers.*", null, false, "HTTP headers for a REST service"),
  STORAGE("storage.*", null, false, "Options for the object store"),
  CONNECT_TIMEOUT(
      "connect_timeout",
      CatalogOptions.DEFAULT_CONNECT_TIMEOUT,
      false,
      "Seconds to wait for a remote catalog when connecting; 0 is no limit"),
  READ_TIMEOUT(
      "read_timeout",
      CatalogOptions.DEFAULT_READ_TIMEOUT,
      false,
      "Seconds to wait for each answer of a remote catalog; 0 is no limit"),
  QUERY_TIMEOUT("query_timeout", "0", true, "Seconds that a statement may take; 0 is no limit"),
  LOCK_TIMEOUT("lock_timeout", "0", true, "Milliseconds to wait for a row lock; 0 is no limit"),
  TIME_ZONE("time_zone", null, true, "The zone in which instants are shown and cast"),
  THREADS("threads", null, true, "The threads that one query may use"),
  MEMORY_LIMIT("memory_limit", null, true, "The heap that one query may hold, such as 512MB"),
  TEMP_DIRECTORY("temp_directory", null, true, "The directory for temporary files"),
  PUSHDOWN("pushdown", "auto", true, "When filters go to Lance", "auto", "always", "never"),
  DATA_ACCESS(
      "data_access", "auto", false, "How table data is reached", "auto", "direct", "server"),
  MAX_REQUEST_SIZE(
      "max_request_size",
      CatalogOptions.DEFAULT_MAX_REQUEST_SIZE,
      false,
      "The most rows, in bytes, that one write through a server may send"),
  EXACT_SEARCH("exact_search", false, true, "Never use a vector index"),
  HNSW_EF_SEARCH("hnsw.ef_search", null, true, "The length of an HNSW index's search list"),
  IVFFLAT_PROBES("ivfflat.probes", null, true, "The partitions that a vector search reads"),
  INDEX_UPKEEP("index_upkeep", true, true, "Update indexes in the background after commits"),
  MAX_STALENESS("max_staleness", "0", true, "Seconds for which a table's version may be reused"),
  SNAPSHOT("snapshot", null, true, "The versions to read, as SHOW snapshot gave in a transaction"),
  SYNCHRONOUS(
      "synchronous",
      "full",
      true,
      "Whether a local commit is on disk before it is acknowledged",
      "full",
      "off"),
  MULTI_TABLE_COMMIT(
      "multi_table_commit",
      "atomic",
      true,
      "Whether a transaction may write to a second table, and whether all must commit or none",
      "atomic",
      "refuse",
      "sequential"),
  DDL_IN_TRANSACTION(
      "ddl_in_transaction", "refuse", true, "What DDL does in a transaction", "refuse", "commit");

  private final String key;
  private final @Nullable String defaultValue;
  private final boolean changeable;
  private final String description;

  @SuppressWarnings("ImmutableEnumChecker")
  private final List<String> choices;

  ConnectionProperty(String key, boolean defaultValue, boolean changeable, String description) {
    this(key, String.valueOf(defaultValue), changeable, description, "true", "false");
  }

  ConnectionProperty(
      String key,
      @Nullable String defaultValue,
      boolean changeable,
      String description,
      String... choices) {
    this.key = key;
    this.defaultValue = defaultValue;
    this.changeable = changeable;
    this.description = description;
    this.choices = List.of(choices);
  }

  /** Returns the property, or the family, that a name in any case belongs to. */
  public static @Nullable ConnectionProperty find(String name) {
    String canonical = PropertyText.canonicalName(name);
    int dot = canonical.indexOf('.');
    String wanted = dot < 0 ? canonical : canonical.substring(0, dot) + ".*";
    for (ConnectionProperty property : values()) {
      if (property.key.equals(wanted) || property.key.equals(canonical)) {
        return property;
      }
    }
    return null;
  }

  /** Returns the name as a URL spells it. */
  public String key() {
    return key;
  }

  /** Returns null where there is no default, or where it depends on the machine. */
  public @Nullable String defaultValue() {
    return defaultValue;
  }

  public String description() {
    return description;
  }

  /** Returns the allowed values; empty if they are not few. */
  public List<String> choices() {
    return choices;
  }

  /** Tells whether SET may change it. */
  public boolean changeable() {
    return changeable;
  }

  public boolean secret() {
    return Secrets.isSecret(key);
  }

  public boolean isFamily() {
    return key.endsWith(".*");
  }
}
