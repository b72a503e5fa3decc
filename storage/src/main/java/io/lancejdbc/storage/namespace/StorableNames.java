package io.lancejdbc.storage.namespace;

import com.google.common.base.CharMatcher;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.SqlText;
import java.io.File;
import java.util.List;
import java.util.regex.Pattern;

/** The names that Lance's backends keep intact. They check none themselves. */
public final class StorableNames {
  /** A folder's name holds a table's whole id, and at most 255 bytes. */
  private static final int MAX_ID_LENGTH = 240;

  private static final String PUNCTUATION = "_-.!&()+,:;=@";
  private static final CharMatcher STORABLE =
      CharMatcher.inRange('a', 'z')
          .or(CharMatcher.inRange('A', 'Z'))
          .or(CharMatcher.inRange('0', '9'))
          .or(CharMatcher.anyOf(PUNCTUATION));

  private static final Pattern UNUSABLE_ON_WINDOWS =
      Pattern.compile("(?i).*:.*|.*\\.|(con|prn|aux|nul|com\\d|lpt\\d)(\\.[^$]*)?");

  private StorableNames() {}

  /** Refuses an id with a level that a backend would change, lose or take for another. */
  public static void check(
      List<String> id, ObjectIds ids, boolean spacesSurvive, String consequence) {
    ids.check(id);
    for (String level : id) {
      String visible = spacesSurvive ? level.replaceAll("(?<=\\S) +(?=\\S)", "") : level;
      if (!STORABLE.matchesAllOf(visible)) {
        throw SqlState.UNUSABLE_NAME.error(
            "Lance mishandles the name "
                + SqlText.quotedName(level)
                + ", so "
                + consequence
                + "; a name may have ASCII letters, digits"
                + (spacesSurvive ? ", inner spaces" : "")
                + " and "
                + PUNCTUATION);
      }
    }
  }

  public static void checkNew(List<String> id, ObjectIds ids, boolean spacesSurvive) {
    check(id, ids, spacesSurvive, "it cannot be used");
    if (ids.join(id).length() > MAX_ID_LENGTH) {
      throw SqlState.UNUSABLE_NAME.error(
          "A name may have at most " + MAX_ID_LENGTH + " characters, counting those of its schema");
    }
  }

  /** Refuses an id that cannot be part of a folder's name on this machine. */
  public static void checkFolderName(List<String> id) {
    if (File.separatorChar == '\\'
        && UNUSABLE_ON_WINDOWS.matcher(ObjectIds.STANDARD.join(id)).matches()) {
      throw SqlState.UNUSABLE_NAME.error(
          "Windows cannot have a folder for "
              + SqlText.qualifiedName(id)
              + "; a name may not hold a colon, end in a dot, or be that of a device");
    }
  }
}
