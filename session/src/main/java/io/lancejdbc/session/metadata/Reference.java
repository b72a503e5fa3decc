package io.lancejdbc.session.metadata;

import io.lancejdbc.session.metadata.CatalogMetadata.TableName;
import io.lancejdbc.storage.Constraint;
import io.lancejdbc.storage.Constraints;
import io.lancejdbc.storage.Relation;
import io.lancejdbc.storage.table.ForeignKeys;
import java.util.ArrayList;
import java.util.List;

/**
 * A foreign key as metadata shows it, which needs no open table.
 *
 * @param parentKey the primary key, unique constraint or unique index that it refers to
 * @param parentColumns in the order of the foreign key's columns
 */
public record Reference(
    TableName child,
    Constraint.ForeignKey key,
    TableName parent,
    Constraint parentKey,
    List<String> parentColumns) {

  /** Leaves out a link whose parent has lost its key to another program. */
  static List<Reference> of(List<ForeignKeys.Link> links) {
    List<Reference> references = new ArrayList<>();
    for (ForeignKeys.Link link : links) {
      Constraint key = ForeignKeys.keyOn(Constraints.listOf(link.parent()), link.parentColumns());
      if (key != null) {
        references.add(
            new Reference(
                name(link.child()), link.key(), name(link.parent()), key, link.parentColumns()));
      }
    }
    return references;
  }

  private static TableName name(Relation table) {
    return new TableName(table.location().schema(), table.location().name());
  }
}
