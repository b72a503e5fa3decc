package io.lancejdbc.files;

import io.lancejdbc.engine.aggregate.AggregateNode;
import io.lancejdbc.engine.aggregate.AggregateSpec;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.operator.FilterNode;
import io.lancejdbc.engine.operator.ProjectNode;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.Names;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.engine.type.StructField;
import io.lancejdbc.files.source.ColumnNames;
import io.lancejdbc.files.source.FileContents;
import io.lancejdbc.files.source.FileFormat;
import io.lancejdbc.files.source.FileOptions;
import io.lancejdbc.files.source.Folders;
import io.lancejdbc.files.source.ImportTarget;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.ScanRequest;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.table.Table;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Data files as a table that one statement reads. It has no hidden columns, and holds nothing open.
 */
public final class FileTable implements Table {
  private static final String NORMALIZE = "normalize_names";

  private final String path;
  private final FileSet source;
  private final List<TableColumn> columns;
  private final List<String> shownNames;
  private final Set<String> declaredNames;

  /** Finds the files, and learns their columns. */
  public FileTable(
      String path,
      Map<String, String> written,
      List<StructField> declaredTypes,
      Cancellation cancellation) {
    this.path = path;
    FileOptions options = FileOptions.of(written);
    source = FileSet.open(path, options.without(NORMALIZE), ImportTarget.NONE, cancellation);
    Set<String> names = new LinkedHashSet<>();
    source.files().forEach(file -> names.addAll(file.names()));
    if (names.isEmpty()) {
      throw SqlState.BAD_VALUE.error(SqlText.string(path) + " is empty, and so has no columns");
    }
    Map<String, DataType> types = new HashMap<>();
    for (StructField declared : declaredTypes) {
      List<String> matches = Names.matching(declared.name(), names, name -> name);
      if (matches.size() != 1) {
        throw Names.suggest(
            SqlState.NO_SUCH_COLUMN.error(
                SqlText.string(path) + " has no column " + SqlText.name(declared.name())),
            declared.name(),
            names);
      }
      types.put(matches.get(0), declared.type());
    }
    declaredNames = Set.copyOf(types.keySet());
    columns =
        names.stream()
            .map(
                name ->
                    new TableColumn(
                        name, types.computeIfAbsent(name, this::commonType), true, null))
            .toList();
    shownNames =
        options.flag(NORMALIZE, false)
            ? ColumnNames.normalized(List.copyOf(names))
            : List.copyOf(names);
  }

  /** Tells whether a path in FROM means data files, and not a Lance dataset. */
  public static boolean recognizes(String path) {
    return FileFormat.recognizes(path) || Folders.namesFiles(path);
  }

  private DataType commonType(String name) {
    Set<DataType> types = new LinkedHashSet<>();
    for (FileContents file : source.files()) {
      if (file.names().contains(name)) {
        types.add(file.type(file.names().indexOf(name)));
      }
    }
    return Widening.commonType(
        "Column " + SqlText.name(name) + " of " + SqlText.string(path), types);
  }

  /** Tells whether a name ends as that of a data file does. */
  public static boolean hasFileExtension(String name) {
    return FileFormat.recognizes(name);
  }

  /** The table is named as its file is, up to the first dot. */
  @Override
  public TableLocation location() {
    return new TableLocation(
        "", path.replaceFirst("(?s)^.*/", "").replaceFirst("(?s)(?<=.)\\..*", ""), path, Map.of());
  }

  @Override
  public long version() {
    return 0;
  }

  @Override
  public List<TableColumn> columns() {
    return IntStream.range(0, columns.size())
        .mapToObj(i -> new TableColumn(shownNames.get(i), columns.get(i).type(), true, null))
        .toList();
  }

  @Override
  public List<TableColumn> hiddenColumns() {
    return List.of();
  }

  @Override
  public long rowCount() {
    return source.rowCount();
  }

  @Override
  public PlanNode scan(ScanRequest request, PushdownMode pushdown) {
    List<Integer> read = request.columns().stream().boxed().toList();
    UnaryOperator<Expression> overRead =
        expression -> Expressions.mapColumns(expression, read::indexOf);

    PlanNode node =
        new FileScan(path, source, read.stream().map(columns::get).toList(), declaredNames);
    if (request.filter() != null) {
      node = new FilterNode(node, overRead.apply(request.filter()));
    }
    List<String> names = read.stream().map(column -> columns.get(column).name()).toList();
    node = request.limited(node, request.orderOver(read), names);
    return new ProjectNode(node, request.outputs().stream().map(overRead).toList());
  }

  @Override
  public PlanNode count(@Nullable Expression filter, PushdownMode pushdown) {

    PlanNode rows = scan(ScanRequest.counting(filter), pushdown);
    return new AggregateNode(rows, List.of(), List.of(AggregateSpec.countOfRows()), List.of());
  }

  @Override
  public void close() {}
}
