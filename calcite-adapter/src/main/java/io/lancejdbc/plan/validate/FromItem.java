package io.lancejdbc.plan.validate;

import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** A validated table, join or other part of FROM, with the names that it brings into scope. */
record FromItem(RelNode node, Scope scope) {
  static FromItem of(ValidatedQuery relation, @Nullable String name) {
    return new FromItem(relation.node(), Scope.of(name, List.of(), relation.fields()));
  }
}
