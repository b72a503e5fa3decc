package io.lancejdbc.command.constraint;

import com.google.common.collect.Lists;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.storage.Constraint;
import io.lancejdbc.storage.rows.KeySet;
import io.lancejdbc.storage.rows.NewKeys;
import io.lancejdbc.storage.rows.RowChecks;
import io.lancejdbc.storage.rows.RowKey;
import io.lancejdbc.storage.table.ColumnChanges;
import io.lancejdbc.storage.table.ForeignKeys;
import io.lancejdbc.storage.table.Table;
import java.util.List;
import org.apache.arrow.vector.types.pojo.Field;

/** Checks the rows that a table has against a constraint that it is to get. */
final class PresentRows {
  private PresentRows() {}

  /** Checks some rows of a version against any constraint but a foreign key. */
  static void check(Constraint constraint, Table some, Table version, ExecutionContext context) {
    try (NewKeys keys =
        new NewKeys(some.location(), some.columns(), List.of(constraint), context)) {
      keys.checkStored(some, version);
    }
    if (constraint instanceof Constraint.PrimaryKey) {
      constraint.columns().forEach(column -> ColumnChanges.checkNoNull(some, column, context));
    } else if (constraint instanceof Constraint.Check) {
      List<Field> fields =
          some.arrowFields().stream()
              .filter(field -> constraint.columns().contains(field.getName()))
              .toList();
      RowKey read = RowKey.of(some.columns(), Lists.transform(fields, Field::getName));
      Operator rows = Streams.lazy(() -> read.valuesIn(some).open(context));
      Streams.drain(
          context,
          RowChecks.checking(some.location(), fields, List.of(constraint), rows, context),
          batch -> {});
    }
  }

  /** Fails if a row of a link's child has no parent. */
  static void check(ForeignKeys.Link link, ExecutionContext context) {
    LinkKeys keys = new LinkKeys(link);
    try (KeySet needed = KeySet.of(keys.inChild().valuesIn(link.child()), context)) {
      String orphan =
          keys.inChild()
              .firstOf(needed.missingFrom(link.parent(), keys.inParent(), context), context);
      if (orphan != null) {
        throw keys.noParent(orphan);
      }
    }
  }
}
