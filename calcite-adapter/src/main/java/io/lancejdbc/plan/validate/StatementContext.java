package io.lancejdbc.plan.validate;

import io.lancejdbc.engine.error.Limit;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.expr.Parameter;
import io.lancejdbc.engine.function.collection.Lambda;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.parser.SqlExtension;
import io.lancejdbc.parser.Syntax;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.plan.algebra.Algebra;
import io.lancejdbc.storage.Relation;
import io.lancejdbc.storage.TableLocation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** What all parts of one statement share while it is validated. */
public final class StatementContext {
  final RelOptCluster cluster;
  final Cancellation cancellation;
  final Function<TableReference, Relation> tables;

  /** The views whose queries are being validated, innermost first. */
  final Deque<View> openViews = new ArrayDeque<>();

  /** A table that counts as having no primary key, to tell whether a view needs that. */
  @Nullable TableLocation keyless;

  /** Is told where the outermost view names its sources, if its text is being written. */
  @Nullable ViewText viewText;

  /** The tables and views that the statement itself names. */
  final Set<TableReference> named = new LinkedHashSet<>();

  final Tally openExpressions = new Tally(Limit.NESTING);
  final Tally openQueries = new Tally(Limit.QUERY_NESTING);
  final Tally queries = new Tally(Limit.QUERIES);
  final Tally withQueries = new Tally(Limit.WITH_QUERIES);

  private final List<@Nullable DataType> parameterTypes;
  private final Map<Lambda, Integer> lambdaIds = new HashMap<>();
  private int nextParameter;
  private int nextId = 1;
  private boolean batch;

  /**
   * A parameter has the type of its bound value. Without one, the type is inferred from its use.
   */
  public StatementContext(
      Function<TableReference, Relation> tables,
      List<@Nullable DataType> boundTypes,
      Cancellation cancellation) {
    this.cancellation = cancellation;
    cluster = Algebra.newCluster(cancellation);
    this.tables = tables;
    parameterTypes = new ArrayList<>(boundTypes);
    parameterTypes.replaceAll(type -> DataType.NULL.equals(type) ? null : type);
    nextParameter = boundTypes.size();
  }

  public ValidatedQuery validate(SqlNode query) {
    return QueryValidator.validate(query, new Environment(this, null, null));
  }

  /**
   * Validates a change for all the parameter rows of a batch at once, or returns null if a later
   * statement of the batch might depend on an earlier one in a way that the rows do not show.
   */
  public @Nullable ValidatedQuery validateBatch(SqlNode change) {
    if (!ParameterRows.suits(SqlExtension.unwrap(change, Syntax.Change.class), this)) {
      return null;
    }
    batch = true;
    return validate(change);
  }

  boolean isBatch() {
    return batch;
  }

  /** Returns the type of each parameter, which is VARCHAR where nothing decides it. */
  public List<DataType> parameterTypes() {
    List<DataType> types = new ArrayList<>();
    parameterTypes.forEach(type -> types.add(type == null ? DataType.VARCHAR : type));
    return types;
  }

  boolean isUntyped(SqlNode node) {
    return !batch
        && node instanceof SqlDynamicParam marker
        && marker.getIndex() < parameterTypes.size()
        && parameterTypes.get(marker.getIndex()) == null;
  }

  boolean isBoundToList(SqlNode node) {
    DataType type =
        node instanceof SqlDynamicParam marker && marker.getIndex() < parameterTypes.size()
            ? parameterTypes.get(marker.getIndex())
            : null;
    return type != null && type.isList();
  }

  Parameter parameter(SqlDynamicParam marker, @Nullable DataType expected) {
    int index = marker.getIndex();
    if (index >= parameterTypes.size()) {
      throw SqlState.SYNTAX_ERROR.error("A parameter is not allowed here");
    }
    if (parameterTypes.get(index) == null && !DataType.NULL.equals(expected)) {
      parameterTypes.set(index, expected);
    }
    return new Parameter(
        index, Objects.requireNonNullElse(parameterTypes.get(index), DataType.NULL));
  }

  List<DataType> boundTypes() {
    List<DataType> types = new ArrayList<>();
    parameterTypes.forEach(type -> types.add(type == null ? DataType.NULL : type));
    return types;
  }

  Parameter newOuterParameter(DataType type) {
    return new Parameter(nextParameter++, type, true);
  }

  /** Equal lambdas share an id, so that GROUP BY finds its key in the select list. */
  int idOf(Lambda lambda) {
    return lambdaIds.computeIfAbsent(lambda, unused -> newId());
  }

  int newId() {
    return nextId++;
  }
}
