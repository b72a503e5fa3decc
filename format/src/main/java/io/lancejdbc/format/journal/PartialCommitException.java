package io.lancejdbc.format.journal;

import io.lancejdbc.format.proto.Journals.Decision;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A commit of several tables was decided, and another program has kept it from some of them. */
public final class PartialCommitException extends IOException {
  private static final long serialVersionUID = 1L;

  /** Takes what the other program did, by the position of each table that lacks the commit. */
  PartialCommitException(Decision decision, Map<Integer, String> missing) {
    super(describe(decision, missing));
  }

  private static String describe(Decision decision, Map<Integer, String> missing) {
    List<String> committed = new ArrayList<>();
    List<String> lost = new ArrayList<>();
    for (int i = 0; i < decision.getVersionsCount(); i++) {
      String table = decision.getVersions(i).getTable();
      if (missing.containsKey(i)) {
        lost.add("Those to " + table + " are not, because another program " + missing.get(i));
      } else {
        committed.add(table);
      }
    }
    return "A transaction's changes to "
        + (committed.isEmpty() ? "no table" : String.join(", ", committed))
        + " are committed. "
        + String.join(". ", lost);
  }
}
