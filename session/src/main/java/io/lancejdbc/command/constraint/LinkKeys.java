package io.lancejdbc.command.constraint;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.storage.rows.KeySet;
import io.lancejdbc.storage.rows.RowKey;
import io.lancejdbc.storage.table.ForeignKeys;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The keys on both sides of a foreign key, and its errors. */
record LinkKeys(ForeignKeys.Link link) {
  RowKey inChild() {
    return RowKey.of(link.child().columns(), link.key().columns());
  }

  RowKey inParent() {
    return RowKey.of(link.parent().columns(), link.parentColumns());
  }

  /** Returns those of some keys that the parent lacks, for the caller to close. */
  KeySet withoutParent(KeySet keys, ExecutionContext context) {
    return KeySet.of(keys.missingFrom(link.parent(), inParent(), context), context);
  }

  /** Returns the text of one of some keys that a row of the child has, or null. */
  @Nullable String firstChild(KeySet keys, ExecutionContext context) {
    return keys.isEmpty()
        ? null
        : inChild().firstOf(keys.rowsIn(link.child(), inChild(), List.of(), context), context);
  }

  /** Returns the text of one of some keys that the child has and the parent lacks, or null. */
  @Nullable String firstOrphan(KeySet keys, ExecutionContext context) {
    if (keys.isEmpty()) {
      return null;
    }
    try (KeySet missing = withoutParent(keys, context)) {
      return firstChild(missing, context);
    }
  }

  QueryException noParent(String key) {
    return violation("Table " + link.parent().location() + " has no row for ", key);
  }

  QueryException stillReferenced(String key) {
    return violation("Table " + link.parent().location() + " must keep the row for ", key);
  }

  private QueryException violation(String problem, String key) {
    return SqlState.FOREIGN_KEY_VIOLATION
        .error(
            problem
                + key
                + " in table "
                + link.child().location()
                + ", so the change violates foreign key constraint "
                + SqlText.quotedName(link.key().name()))
        .violating(link.key().name())
        .about(link.child().location().toString());
  }
}
