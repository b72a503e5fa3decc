package io.lancejdbc.storage.table;

import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.storage.TableSnapshot;
import io.lancejdbc.storage.client.TableService;
import io.lancejdbc.storage.sdk.define.TableEdits;
import io.lancejdbc.storage.sdk.define.TableWriter;
import io.lancejdbc.storage.sdk.history.Optimization;
import io.lancejdbc.storage.sdk.history.Vacuum;
import io.lancejdbc.storage.sdk.scan.LanceSnapshot;
import io.lancejdbc.storage.sdk.scan.NativeTable;
import io.lancejdbc.storage.sdk.write.Commits;
import io.lancejdbc.storage.sdk.write.LostIndexes;
import io.lancejdbc.storage.sdk.write.RowCommit;
import io.lancejdbc.storage.server.ServerStatements;
import io.lancejdbc.storage.server.ServerTable;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gives a table its capabilities by way of the static entry points. */
public interface StaticTable extends Table {
  @Override
  default RowWriter writer() {
    return new RowWriter() {
      @Override
      public PreparedChange prepare(RowDelta delta, ExecutionContext context) {
        return () ->
            Commits.run(
                StaticTable.this,
                delta.inserted(),
                new RowCommit.Effect(delta.deleted(), delta.keys(), delta.foundAbsent()),
                delta.check(),
                context);
      }

      @Override
      public void checkTransactional() {
        if (runsStatements()) {
          throw TableService.refusal(
              "write to table " + location() + " in a transaction",
              "a server commits each request by itself; turn auto-commit on");
        }
      }

      @Override
      public boolean runsStatements() {
        return location().service() != null;
      }

      @Override
      public @Nullable Long delete(Expression condition) {
        return StaticTable.this instanceof ServerTable served
            ? new ServerStatements(served).delete(condition)
            : null;
      }

      @Override
      public @Nullable Long update(Expression condition, Map<Integer, Constant> values) {
        return StaticTable.this instanceof ServerTable served
            ? new ServerStatements(served).update(condition, values)
            : null;
      }
    };
  }

  @Override
  default Definitions definitions(ExecutionContext context) {
    Table table = this;
    return new Definitions() {
      @Override
      public List<String> truncate() {
        List<String> lost = LostIndexes.removing(table, id -> true);
        TableEdits.truncate(table, context.cancellation());
        return lost;
      }

      @Override
      public void setComment(@Nullable String comment) {
        TableEdits.setComment(table, comment, context.cancellation());
      }

      @Override
      public ColumnChanges columns() {
        return ColumnChanges.of(table, context);
      }

      @Override
      public long replace(TableDefinition definition, Operator rows, boolean readsItself) {
        return TableWriter.replace(table, definition, rows, readsItself, context);
      }
    };
  }

  @Override
  default History history(Cancellation cancellation) {
    Table table = this;
    TableHistory old = new TableHistory(table, cancellation);
    return new History() {
      @Override
      public List<Commit> commits() {
        return old.commits().stream()
            .map(
                c ->
                    new Commit(c.version(), c.time(), c.rows(), c.fragments(), c.bytes(), c.tags()))
            .toList();
      }

      @Override
      public <T> T readNames(Function<VersionNames, T> reader) {
        return old.readNames(reader);
      }

      @Override
      public <T> T changeNames(Function<VersionNames, T> change) {
        return old.changeNames(change);
      }

      @Override
      public long restore(TableSnapshot earlier) {
        return old.restore(earlier);
      }

      @Override
      public Optimized optimize(Consumer<List<Integer>> rewrite, ExecutionContext context) {
        Optimization done =
            Optimization.run(
                table,
                rewrite,
                new ExecutionContext(
                    context.settings(),
                    List.of(),
                    context.cancellation(),
                    Map.of(LostIndexes.class, new LostIndexes(Warnings.of(context)))));
        return new Optimized(
            done.version(), done.fragmentsRemoved(), done.fragmentsAdded(), done.indexesUpdated());
      }

      @Override
      public Vacuumed vacuum(Duration retain) {
        Vacuum done = Vacuum.run(table, retain, cancellation);
        return new Vacuumed(done.versions(), done.files(), done.bytes());
      }
    };
  }

  @Override
  default Splits splits() {
    NativeTable table = NativeTable.of(this);
    return new Splits() {
      @Override
      public List<Integer> fragmentIds() {
        return table.fragmentIds();
      }

      @Override
      public Table openFragment(int id, Cancellation cancellation) {
        return (Table) table.openFragment(id, cancellation);
      }
    };
  }

  @Override
  default TableOptions options(Cancellation cancellation) {
    return TableOptions.of(this, cancellation);
  }

  @Override
  default String commitId() {
    return this instanceof LanceSnapshot ? NativeTable.of(this).committed().toString() : "";
  }
}
