package io.lancejdbc.command.constraint;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.storage.rows.RowKey;
import io.lancejdbc.storage.table.ForeignKeys;

/** The keys on both sides of a foreign key, and its errors. */
record LinkKeys(ForeignKeys.Link link) {
  RowKey inChild() {
    return RowKey.of(link.child().columns(), link.key().columns());
  }

  RowKey inParent() {
    return RowKey.of(link.parent().columns(), link.parentColumns());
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
        .about(link.child().location().toString());
  }
}
