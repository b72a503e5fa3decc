package io.lancejdbc.command.maintain;

import io.lancejdbc.command.CommandContext;
import io.lancejdbc.engine.arrow.ArrowTypes;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.format.arrow.FieldMetadata;
import io.lancejdbc.parser.SqlStatement;
import io.lancejdbc.parser.StatementParser;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.plan.QueryPlan;
import io.lancejdbc.plan.QueryPlanner;
import io.lancejdbc.storage.table.RowChanges;
import io.lancejdbc.storage.table.Table;
import io.lancejdbc.storage.table.Warnings;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.arrow.vector.types.pojo.Field;

/** Stores the rows of some fragments anew, by an UPDATE that changes no value. */
record FragmentRewrite(TableReference table, CommandContext context)
    implements Consumer<List<Integer>> {
  @Override
  public void accept(List<Integer> fragments) {
    Table snapshot = context.tables().resolve(table);
    SqlStatement.Change update =
        (SqlStatement.Change) StatementParser.parse(sql(snapshot, fragments));
    QueryPlan plan = QueryPlanner.plan(update.query(), context.tables(), List.of());
    // OPTIMIZE rebuilds the indexes that this drops, so it does not warn of them.
    try (ExecutionContext execution =
        context.newExecution(Map.of(Warnings.class, new Warnings(warning -> {})))) {

      new RowChanges(plan.root().open(execution), false, false, null).commit(snapshot, execution);
    }
  }

  private String sql(Table snapshot, List<Integer> fragments) {
    String name =
        table instanceof TableReference.Named named
            ? named.parts().stream().map(SqlText::quotedName).collect(Collectors.joining("."))
            : SqlText.string(((TableReference.Located) table).path());
    String column = SqlText.quotedName(snapshot.columns().get(0).name());
    StringBuilder sql = new StringBuilder("UPDATE " + name + " SET " + column + " = " + column);
    sql.append(
        fragments.stream()
            .map(String::valueOf)
            .collect(Collectors.joining(",", " WHERE _fragid IN (", ")")));
    for (Field field : snapshot.arrowFields()) {
      if (FieldMetadata.hasStructBlob(field) && ArrowTypes.of(field).kind() == TypeKind.BLOB) {
        // An empty blob of this kind turns into NULL if it comes first in its new file.
        sql.append(" AND _fragid NOT IN (SELECT _fragid FROM ")
            .append(name)
            .append(" WHERE length(")
            .append(SqlText.quotedName(field.getName()))
            .append(") = 0)");
      }
    }
    return sql.toString();
  }
}
