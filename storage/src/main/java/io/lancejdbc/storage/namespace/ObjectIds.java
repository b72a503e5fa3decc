package io.lancejdbc.storage.namespace;

import com.google.common.base.Splitter;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.storage.config.CatalogOptions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The ids of the namespace API: levels joined by a delimiter, for which there is no escape. */
public record ObjectIds(String delimiter) {
  public static final ObjectIds STANDARD = new ObjectIds(CatalogOptions.DEFAULT_DELIMITER);

  public List<String> split(String id) {
    return Splitter.on(delimiter).splitToList(id);
  }

  public String join(List<String> levels) {
    return String.join(delimiter, levels);
  }

  /** Refuses levels whose id would name some other object, or another route of a service. */
  public void check(List<String> levels) {
    List<String> readBack = split(join(levels));
    for (int i = 0; i < levels.size(); i++) {
      String level = levels.get(i);
      if (level.isEmpty() || level.equals(".") || level.equals("..")) {
        throw SqlState.UNUSABLE_NAME.error(
            SqlText.quotedName(level) + " cannot be the name of a schema or a table");
      }
      if (!level.equals(readBack.get(i))) {
        throw SqlState.UNUSABLE_NAME.error(
            "The name "
                + SqlText.quotedName(level)
                + " holds the catalog's delimiter "
                + SqlText.string(delimiter)
                + "; write each level as a name of its own");
      }
    }
  }

  /**
   * Returns the name of a listed entry, which may be a leaf name or a full id; null unless it is a
   * direct child of {@code parent}.
   */
  @Nullable String childName(List<String> parent, String entry) {
    String prefix = join(parent) + delimiter;
    String name = entry.startsWith(prefix) ? entry.substring(prefix.length()) : entry;
    return name.isEmpty() || name.contains(delimiter) ? null : name;
  }
}
