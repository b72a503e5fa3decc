package io.lancejdbc.lakehouse;

import java.util.Map;

/**
 * A table as a catalog describes it.
 *
 * @param key what the catalog calls the table in a request for credentials, if not its name
 */
public record Entry(boolean isLance, String location, Map<String, String> properties, String key) {
  static final String TYPE = "table_type";
  static final String LANCE = "lance";

  public static boolean marksLance(Map<String, String> properties) {
    return LANCE.equalsIgnoreCase(properties.get(TYPE));
  }
}
