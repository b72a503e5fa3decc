package io.lancejdbc.storage.define;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.storage.ColumnMetadata;
import io.lancejdbc.storage.sdk.scan.LanceSnapshot;
import org.apache.arrow.vector.types.pojo.Field;

/** Refuses the changes after which LanceDB could no longer refresh a computed column. */
final class ComputedColumns {
  private static final String INPUTS = "computed_column.inputs";

  /** The schema's metadata names the output of a registered function, with its exact field. */
  private static final String BINDING = "computed_column.function.binding_id";

  private ComputedColumns() {}

  /** Refuses to drop, rename or redefine a column that a rule names. */
  static void checkNotNamed(LanceSnapshot table, String column, String change) {
    for (Field field : table.arrowFields()) {
      boolean itself = field.getName().equals(column);
      if (itself && field.getMetadata().containsKey(BINDING)) {
        throw refusal(table, column, "is bound to a function of LanceDB's", change)
            .withRemedy("use LanceDB for this");
      }
      if (!itself && ColumnMetadata.isComputed(field) && reads(field, column)) {
        String computed = SqlText.name(field.getName());
        throw refusal(table, column, "is an input of the computed column " + computed, change)
            .withRemedy("drop " + computed + " first");
      }
    }
  }

  /** Refuses another type or nullability also for a computed column, whose rule gives them. */
  static void checkRedefinable(LanceSnapshot table, Field column, String change) {
    checkNotNamed(table, column.getName(), change);
    if (ColumnMetadata.isComputed(column)) {
      throw refusal(table, column.getName(), "is computed by LanceDB", change);
    }
  }

  /** An input is a path, in which backticks may enclose a name. */
  private static boolean reads(Field computed, String column) {
    String quoted = "`" + column.replace("`", "``") + "`";
    for (JsonNode input : inputs(computed)) {
      String path = input.asText() + ".";
      if (path.startsWith(column + ".") || path.startsWith(quoted + ".")) {
        return true;
      }
    }
    return false;
  }

  /** LanceDB too takes a list that it cannot parse for an empty one. */
  private static JsonNode inputs(Field computed) {
    try {
      return new ObjectMapper().readTree(computed.getMetadata().getOrDefault(INPUTS, "[]"));
    } catch (JsonProcessingException e) {
      return MissingNode.getInstance();
    }
  }

  private static QueryException refusal(
      LanceSnapshot table, String column, String reason, String change) {
    String name = SqlText.name(column);
    return SqlState.DEPENDENT_OBJECTS
        .error(
            "Column "
                + name
                + " of table "
                + table.location()
                + " "
                + reason
                + ", and cannot "
                + change)
        .about(name);
  }
}
