package io.lancejdbc.spark;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.catalyst.analysis.NonEmptyNamespaceException;
import org.apache.spark.sql.catalyst.analysis.TableAlreadyExistsException;
import org.apache.spark.sql.connector.expressions.Expression;
import org.apache.spark.sql.execution.datasources.jdbc.JDBCOptions;
import org.apache.spark.sql.jdbc.JdbcDialect;
import org.apache.spark.sql.jdbc.JdbcType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MetadataBuilder;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.Option;
import scala.collection.immutable.Map;

/** Teaches Spark the SQL and the types of {@code jdbc:lance:}. Spark finds it by itself. */
public final class LanceDialect extends JdbcDialect {
  private static final long serialVersionUID = 1;
  private static final String URL_PREFIX = "jdbc:lance:";

  @Override
  public boolean canHandle(String url) {
    return url.regionMatches(true, 0, URL_PREFIX, 0, URL_PREFIX.length());
  }

  @Override
  public Function1<Object, Connection> createConnectionFactory(JDBCOptions options) {
    return new ScanConnections(
        super.createConnectionFactory(options),
        options.prepareQuery() + getSchemaQuery(options.tableOrQuery()));
  }

  @Override
  public Option<DataType> getCatalystType(
      int sqlType, String typeName, int size, MetadataBuilder metadata) {
    long scale = metadata.build().getLong("scale");
    String name = typeName.equals("DECIMAL") ? "DECIMAL(" + size + "," + scale + ")" : typeName;
    return Option.apply(SparkTypes.toSpark(name));
  }

  @Override
  public Option<JdbcType> getJDBCType(DataType type) {
    return Option.apply(SparkTypes.toSql(type));
  }

  @Override
  public @Nullable Timestamp convertTimestampNTZToJavaTimestamp(@Nullable LocalDateTime time) {
    return time == null ? null : new LocalTimestamp(time);
  }

  @Override
  public LocalDateTime convertJavaTimestampToTimestampNTZ(Timestamp time) {
    return time.toLocalDateTime();
  }

  @Override
  public long getDayTimeIntervalAsMicros(String text) {
    return TimeUnit.MICROSECONDS.convert(Duration.parse(text));
  }

  @Override
  public Option<String> compileExpression(Expression expression) {
    return Option.apply(PushedSql.of(expression));
  }

  @Override
  public String quoteIdentifier(String name) {
    return PushedSql.name(name);
  }

  @Override
  public boolean supportsLimit() {
    return true;
  }

  @Override
  public boolean supportsOffset() {
    return true;
  }

  @Override
  public Option<Object> isCascadingTruncateTable() {
    return Option.apply(false);
  }

  @Override
  public String getTableCommentQuery(String table, String comment) {
    return "COMMENT ON TABLE " + table + " IS " + PushedSql.string(comment);
  }

  @Override
  public String getUpdateColumnTypeQuery(String table, String column, String type) {
    return alterColumn(table, column) + " TYPE " + type;
  }

  @Override
  public String getUpdateColumnNullabilityQuery(String table, String column, boolean nullable) {
    return alterColumn(table, column) + (nullable ? " DROP NOT NULL" : " SET NOT NULL");
  }

  private String alterColumn(String table, String column) {
    return "ALTER TABLE " + table + " ALTER COLUMN " + quoteIdentifier(column);
  }

  /** Overrides a method of Spark 4.1, which would take a denied request for a missing table. */
  public boolean isObjectNotFoundException(SQLException failure) {
    return Set.of("42P01", "3F000").contains(stateOf(failure));
  }

  /** Overrides a method of Spark 4.1. */
  public boolean isSyntaxErrorBestEffort(SQLException failure) {
    return stateOf(failure).equals("42601");
  }

  @Override
  public Throwable classifyException(
      Throwable failure,
      String condition,
      Map<String, String> parameters,
      String description,
      boolean isRuntime) {
    String state = stateOf(failure);
    Option<Throwable> cause = Option.apply(failure);
    if (state.equals("42P07")) {
      String key = parameters.contains("newName") ? "newName" : "tableName";
      return new TableAlreadyExistsException(
          "TABLE_OR_VIEW_ALREADY_EXISTS",
          new Map.Map1<>("relationName", parameters.apply(key)),
          cause);
    }
    if (state.equals("2BP01") && parameters.contains("namespace")) {
      return new NonEmptyNamespaceException(
          new String[] {parameters.apply("namespace")}, failure.getMessage(), cause);
    }
    return new AnalysisException(
        "FAILED_JDBC.UNCLASSIFIED",
        new Map.Map2<>("url", URL_PREFIX, "message", description + ": " + failure.getMessage()),
        cause);
  }

  private static String stateOf(Throwable failure) {
    return failure instanceof SQLException known
        ? Objects.requireNonNullElse(known.getSQLState(), "")
        : "";
  }
}
