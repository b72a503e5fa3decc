package io.lancejdbc.storage.define;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.format.commit.LaterCommits;
import io.lancejdbc.format.commit.ManifestDraft;
import io.lancejdbc.format.table.Fragment;
import io.lancejdbc.storage.Constraint;
import io.lancejdbc.storage.Constraints;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.commit.Commit;
import io.lancejdbc.storage.commit.Committer;
import io.lancejdbc.storage.sdk.scan.LanceSnapshot;
import io.lancejdbc.storage.sdk.version.TableVersion;
import io.lancejdbc.storage.table.Conflicts;
import io.lancejdbc.storage.table.ConstraintStore;
import io.lancejdbc.storage.table.Table;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Changes the constraints in the metadata of a table's schema, and Lance's primary key. */
final class ConstraintEdits implements ConstraintStore {
  private final LanceSnapshot table;
  private final ExecutionContext context;
  private final Committer committer;

  ConstraintEdits(LanceSnapshot table, ExecutionContext context) {
    this.table = table;
    this.context = context;
    this.committer = Committer.of(table.location(), context);
  }

  /** Applies a change to the constraints that a draft has taken over. */
  static void edit(TableLocation table, ManifestDraft draft, UnaryOperator<Constraints> change) {
    Constraints before = TableVersion.constraintsOf(draft.previous()).checkReadable(table);
    Constraints after = change.apply(before);
    if (!after.equals(before)) {
      draft.metadata().setSchemaMetadata(Constraints.METADATA_KEY, after.text());
    }
  }

  @Override
  public void edit(UnaryOperator<Constraints> change) {
    committer
        .onLatest(table.manifest(), (draft, others) -> edit(table.location(), draft, change))
        .run();
  }

  @Override
  public void add(
      Constraint constraint,
      Constraint.@Nullable Referrer ownHalf,
      BiConsumer<Table, Table> checkRows) {
    Committer.Edit edit =
        (draft, others) -> {
          table.checkConstraints(others.latest(), false);
          checkNewRows(others, checkRows);
          edit(table.location(), draft, old -> plus(old, constraint, ownHalf));
          if (constraint instanceof Constraint.PrimaryKey) {
            draft.columns().redefine(FieldList.of(draft).withKey(constraint.columns()), Map.of());
          }
        };
    try (Commit commit = committer.onLatest(table.manifest(), edit)) {
      LongWork.run(
          committer,
          table,
          () -> {
            checkRows.accept(table, table);
            return Objects.requireNonNull(commit.run());
          });
    }
  }

  private void checkNewRows(LaterCommits others, BiConsumer<Table, Table> checkRows)
      throws IOException {
    if (others.none()) {
      return;
    }
    try (LanceSnapshot latest = table.open(others.latest(), context.cancellation())) {
      for (Fragment fragment : others.newFragments()) {
        try (LanceSnapshot rows = latest.openFragment(fragment.id(), context.cancellation())) {
          checkRows.accept(rows, latest);
        }
      }
    }
  }

  private Constraints plus(
      Constraints old, Constraint constraint, Constraint.@Nullable Referrer ownHalf) {
    if (old.declared().stream().anyMatch(each -> each.name().equalsIgnoreCase(constraint.name()))) {
      throw Conflicts.changed(table.location());
    }
    if (constraint instanceof Constraint.PrimaryKey) {
      return old.withKeyName(constraint);
    }
    return ownHalf == null ? old.plus(constraint) : old.plus(constraint).plus(ownHalf);
  }

  @Override
  public void dropPrimaryKey() {
    committer
        .onLatest(
            table.manifest(),
            (draft, others) -> {
              table.checkConstraints(others.latest(), true);
              edit(
                  table.location(),
                  draft,
                  old -> old.without(Constraint.PrimaryKey.class::isInstance));
              draft.columns().redefine(FieldList.of(draft).withKey(List.of()), Map.of());
            })
        .run();
  }
}
