package io.lancejdbc.command.define;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.storage.config.CatalogOptions;
import io.lancejdbc.storage.table.TableOptions;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * The OPTIONS of an external table.
 *
 * @param storage the settings of the object store, under Lance's names
 */
record ExternalOptions(TableOptions table, Map<String, String> storage) {
  /** Lance ignores a setting that it does not know, so a misspelt option must not pass for one. */
  private static final Pattern STORAGE_SETTING =
      Pattern.compile(
          "(aws|azure|google|gcs|oss)_\\w+|allow_http|endpoint|region|access_key_id|secret_access_key"
              + "|session_token|virtual_hosted_style_request|account_name|account_key|sas_token"
              + "|service_account|timeout|connect_timeout");

  static ExternalOptions parse(Map<String, String> written) {
    Map<String, String> table = new HashMap<>();
    Map<String, String> storage = new HashMap<>();
    written.forEach(
        (key, value) -> {
          String name = key.toLowerCase(Locale.ROOT);
          if (name.startsWith(CatalogOptions.STORAGE)) {
            storage.put(name.substring(CatalogOptions.STORAGE.length()), value);
          } else if (STORAGE_SETTING.matcher(name.replace('.', '_')).matches()) {
            storage.put(name.replace('.', '_'), value);
          } else if (TableOptions.isOption(name)) {
            table.put(name, value);
          } else {
            throw SqlState.INVALID_ARGUMENT.error(
                "Unknown option "
                    + SqlText.name(key)
                    + "; an external table takes storage.* and the options of CREATE TABLE");
          }
        });
    return new ExternalOptions(TableOptions.parse(table), storage);
  }

  /** Returns the names alone, since the values are secrets. */
  @Override
  public String toString() {
    return table + " " + storage.keySet();
  }
}
