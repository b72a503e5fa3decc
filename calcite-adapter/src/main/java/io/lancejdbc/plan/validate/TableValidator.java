package io.lancejdbc.plan.validate;

import com.google.common.collect.Iterables;
import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.cast.Coercion;
import io.lancejdbc.engine.cast.Intervals;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.engine.type.StructField;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.parser.Syntax;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.plan.algebra.Algebra;
import io.lancejdbc.plan.algebra.SearchFunction;
import io.lancejdbc.plan.algebra.Step;
import io.lancejdbc.plan.algebra.Subquery;
import io.lancejdbc.storage.Relation;
import io.lancejdbc.storage.ScanRequest;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.TableSnapshot;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Validates the names of tables, and the functions that give one. */
final class TableValidator {
  private TableValidator() {}

  static FromItem table(Syntax.Table table, Environment environment) {
    Syntax.AsOf version = table.version();
    if (version == null) {
      return table(table.reference().asSource(), environment);
    }
    DataType usual = version.time() ? DataType.timestampTz(9) : DataType.BIGINT;
    Environment alone = new Environment(environment.statement(), null, null);
    Expression point =
        new ExpressionValidator(alone, Scope.EMPTY, "AS OF").validate(version.point(), usual);
    if (Subquery.occursIn(point) || Expressions.isVolatile(point)) {
      throw SqlState.NOT_SUPPORTED.error("AS OF takes a constant or a parameter");
    }
    if (version.time() || point.type().kind() != TypeKind.VARCHAR) {
      point = Casts.implicit(point, usual);
    }
    TableReference bound = ViewValidator.bound(table.reference(), environment.statement());
    FromItem earlier = stored(new TableReference.Versioned(bound, point), environment);
    return ViewValidator.asKnown(earlier, table.reference(), false, environment.statement());
  }

  static FromItem table(TableReference reference, Environment environment) {
    List<String> parts =
        reference instanceof TableReference.Named named ? named.parts() : List.of();
    ValidatedQuery common = parts.size() == 1 ? WithQuery.read(environment, parts.get(0)) : null;
    if (common != null) {
      return FromItem.of(common, parts.get(0));
    }
    TableReference bound = ViewValidator.bound(reference, environment.statement());
    FromItem table =
        environment.statement().tables.apply(bound) instanceof View view
            ? ViewValidator.expand(view, environment.statement())
            : stored(bound, environment);
    return ViewValidator.asKnown(table, reference, true, environment.statement());
  }

  static FromItem stored(TableReference reference, Environment environment) {
    List<String> parts =
        reference instanceof TableReference.Named named ? named.parts() : List.of();
    Relation relation = environment.statement().tables.apply(reference);
    if (relation instanceof View view) {
      throw view.notATable();
    }
    TableSnapshot table = (TableSnapshot) relation;
    TableLocation location = table.location();
    List<Field> fields = new ArrayList<>();
    List<TableColumn> hidden = table.hiddenColumns();
    for (TableColumn column : Iterables.concat(table.columns(), hidden)) {
      fields.add(
          new Field(
              column.name(),
              new ColumnRef(fields.size(), column.type(), column.name()),
              fields.size() >= table.columns().size(),
              column.nullable(),
              new Field.Source(location, column)));
    }
    List<Expression> columns = fields.stream().map(Field::value).toList();
    Step scan =
        new Step.Scan(
            reference,
            table.rowCount(),
            !hidden.isEmpty(),
            new ScanRequest(columns, null, List.of(), null, null));
    RelNode node =
        Algebra.leaf(
            environment.statement().cluster,
            scan,
            Expressions.types(columns),
            fields.stream().map(Field::name).toList());
    List<String> schemas = new ArrayList<>(List.of(location.schema(), "main." + location.schema()));
    schemas.addAll(qualifiers(parts));
    return new FromItem(node, Scope.of(location.name(), schemas, fields));
  }

  /** Returns the spellings of its schema that a table's name allows a column's. */
  static List<String> qualifiers(List<String> parts) {
    List<String> schemas = new ArrayList<>();
    for (int first = 0; first < parts.size() - 1; first++) {
      schemas.add(String.join(".", parts.subList(first, parts.size() - 1)));
    }
    return schemas;
  }

  /**
   * Validates a function in FROM. As in PostgreSQL, a single column takes the alias as its name.
   *
   * @param aliasColumns how many column names follow the alias
   */
  static FromItem function(
      Syntax.TableFunction call,
      @Nullable String alias,
      int aliasColumns,
      Environment environment) {
    SearchFunction search = SearchFunction.named(call.name());
    if (search != null) {
      return SearchValidator.validate(search, call, environment);
    }
    ExpressionValidator validator = new ExpressionValidator(environment, Scope.EMPTY, call.name());
    String name = alias == null ? call.name() : alias;
    SqlNode elements = SetFunctions.elements(call.name(), call.arguments());
    if (elements != null) {
      Syntax.TableFunction spread =
          new Syntax.TableFunction("unnest", List.of(elements), call.ordinality());
      return SetFunctions.named(call.name(), name, unnest(spread, name, aliasColumns, validator));
    }
    return switch (call.name()) {
      case "unnest" -> unnest(call, name, aliasColumns, validator);
      case "generate_series", "range" -> series(call, name, validator);
      case "read_csv",
          "read_csv_auto",
          "read_json",
          "read_json_auto",
          "read_ndjson",
          "read_parquet" ->
          stored(FileFunctions.reference(call, validator), environment);
      default ->
          throw SqlState.NO_SUCH_FUNCTION.error(
              "Table function " + SqlText.name(call.name()) + " does not exist");
    };
  }

  private static FromItem unnest(
      Syntax.TableFunction call, String name, int aliasColumns, ExpressionValidator validator) {
    List<Expression> collections =
        call.arguments().stream()
            .map(each -> validator.validate(each, SetFunctions.ANY_ARRAY))
            .toList();
    List<StructField> columns = new ArrayList<>();
    for (Expression collection : collections) {
      DataType type = collection.type();
      if (type.kind() == TypeKind.MAP) {
        columns.addAll(type.fields());
      } else if (type.isList()) {
        columns.add(new StructField(collections.size() == 1 ? name : "unnest", type.element()));
      } else {
        throw SqlState.TYPE_MISMATCH.error("UNNEST needs an array or a map, not " + type);
      }
    }
    if (collections.isEmpty()) {
      throw SqlState.NO_SUCH_FUNCTION.error("UNNEST needs an array or a map");
    }
    int elementColumns = columns.size();
    if (call.ordinality()) {
      columns.add(new StructField("ordinality", DataType.BIGINT));
    }
    RelNode node =
        Algebra.appending(
            new Step.Unnest(collections, call.ordinality(), false),
            List.of(Algebra.singleRow(validator.environment().statement().cluster)),
            columns.stream().map(StructField::type).toList());
    List<Field> fields =
        new ArrayList<>(
            ValidatedQuery.of(node, columns.stream().map(StructField::name).toList()).fields());
    Expression element = fields.get(0).value();
    // Structs spread into columns, unless the alias names just one column for them.
    if (elementColumns == 1
        && element.type().kind() == TypeKind.STRUCT
        && (aliasColumns == 0 || aliasColumns > columns.size())) {
      fields.remove(0);
      fields.addAll(
          0,
          element.type().fields().stream()
              .map(each -> Scope.member(element, each.name()))
              .toList());
      fields.add(new Field(name, element, true, true, null));
    }
    return new FromItem(node, Scope.of(name, List.of(), fields));
  }

  private static FromItem series(
      Syntax.TableFunction call, String name, ExpressionValidator validator) {
    List<Expression> arguments = new ArrayList<>();
    call.arguments().forEach(each -> arguments.add(validator.validate(each, DataType.BIGINT)));
    if (arguments.isEmpty() || arguments.size() > 3 || call.ordinality()) {
      throw SqlState.NO_SUCH_FUNCTION.error(call.name() + " takes a start, a stop and a step");
    }
    if (arguments.size() == 1) {
      arguments.add(0, Constant.of(0));
    }
    if (arguments.size() == 2) {
      arguments.add(Constant.of(1));
    }
    Expression step = arguments.get(2);
    DataType type = Coercion.commonType(call.name(), arguments.subList(0, 2));
    if (step.type().isInteger() || type.isInteger()) {
      type = DataType.BIGINT;
      step = Casts.implicit(step, type);
    } else {
      boolean timestamp = type.kind() == TypeKind.TIMESTAMP || type.kind() == TypeKind.TIMESTAMPTZ;
      type =
          timestamp ? Casts.withPrecision(type, Math.max(6, type.precision())) : DataType.TIMESTAMP;
      if (step instanceof Constant text && text.value() instanceof String written) {
        List<Constant> parts = Intervals.parse(written, null, null);
        step = parts.size() == 1 ? parts.get(0) : step;
      }
      if (step.type().kind() != TypeKind.INTERVAL_MONTHS
          && step.type().kind() != TypeKind.INTERVAL) {
        throw SqlState.TYPE_MISMATCH.error(
            call.name() + " counts integers, or timestamps by an interval");
      }
    }
    Step series =
        new Step.Series(
            Casts.implicit(arguments.get(0), type),
            Casts.implicit(arguments.get(1), type),
            step,
            call.name().equals("generate_series"));
    RelNode node =
        Algebra.leaf(
            validator.environment().statement().cluster, series, List.of(type), List.of(name));
    List<Field> fields = new ArrayList<>(ValidatedQuery.of(node, List.of(name)).fields());
    // As in DuckDB, the function's name also refers to the column.
    if (!name.equals(call.name())) {
      fields.add(new Field(call.name(), fields.get(0).value(), true, true, null));
    }
    return new FromItem(node, Scope.of(name, List.of(), fields));
  }
}
