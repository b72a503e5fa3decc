package io.lancejdbc.files;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.files.source.ColumnNames;
import io.lancejdbc.files.source.FileContents;
import io.lancejdbc.files.source.FileContents.Naming;
import io.lancejdbc.files.source.FileOptions;
import io.lancejdbc.files.source.ImportTarget;
import io.lancejdbc.storage.TableColumn;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Matches the columns of files to those of a table, for COPY FROM. */
public final class FileImport {
  private final List<TableColumn> columns;
  private final List<TableColumn> wanted;
  private final boolean listed;
  private final @Nullable String match;
  private final FileSet source;
  private final List<List<Integer>> positions = new ArrayList<>();
  private final Set<String> warnings = new LinkedHashSet<>();

  /**
   * Reads the files once, to learn their layout.
   *
   * @param listed the columns that the statement names, if it names any
   */
  public FileImport(
      String path,
      Map<String, String> written,
      List<TableColumn> columns,
      @Nullable List<TableColumn> listed,
      Cancellation cancellation) {
    FileOptions options = FileOptions.of(written);
    this.columns = columns;
    this.wanted = listed == null ? columns : listed;
    this.listed = listed != null;
    this.match = options.choice("match", "name", "position");
    this.source =
        FileSet.open(path, options.without("match"), new ImportTarget(wanted), cancellation);
    for (FileContents file : source.files()) {
      warnings.addAll(file.warnings());
      List<Integer> ofWanted =
          file.names().isEmpty() ? Collections.nCopies(wanted.size(), -1) : match(file);
      positions.add(
          columns.stream()
              .map(wanted::indexOf)
              .map(index -> index < 0 ? -1 : ofWanted.get(index))
              .toList());
    }
  }

  /**
   * Returns whole rows of the table, in which {@code absent} gives the columns that a file lacks.
   */
  public Operator rows(Function<TableColumn, Expression> absent, ExecutionContext context) {
    context.cancellation().progress().expect(source.rowCount());
    List<Operator> parts = new ArrayList<>();
    for (FileContents file : source.files()) {
      List<Integer> inFile = positions.get(parts.size());
      parts.add(Streams.lazy(() -> FileScan.read(file, columns, inFile, absent, context)));
    }
    return Streams.concat(parts);
  }

  public List<String> warnings() {
    return List.copyOf(warnings);
  }

  /** Returns the place in a file of each wanted column, or -1. */
  private List<Integer> match(FileContents file) {
    List<String> names = file.names();
    List<Integer> inOrder = IntStream.range(0, wanted.size()).boxed().toList();
    boolean sameWidth = names.size() == wanted.size();
    if ("position".equals(match) || (match == null && file.naming() == Naming.NONE)) {
      if (!sameWidth) {
        throw mismatch(file, "name the table's columns in the order of the file");
      }
      return inOrder;
    }
    List<Integer> byName = byName(names);
    List<String> unknown =
        IntStream.range(0, names.size())
            .filter(i -> !byName.contains(i))
            .mapToObj(names::get)
            .toList();
    boolean noneKnown = unknown.size() == names.size();
    boolean ordered = file.naming() != Naming.KEYS && sameWidth && match == null;
    boolean inPlace = inOrder.stream().allMatch(i -> byName.get(i) < 0 || byName.get(i).equals(i));
    if (noneKnown && file.naming() == Naming.PRESUMED) {
      throw mismatch(
          file, "set the option header to false if its first row is data, or else to true");
    }
    if (ordered && inPlace) {
      return inOrder;
    }
    if (noneKnown
        || (ordered && listed)
        || (match == null && !unknown.isEmpty() && byName.contains(-1))) {
      throw mismatch(
          file, "name the columns to load, or set the option match to 'name' or 'position'");
    }
    if (!unknown.isEmpty()) {
      warnings.add("These columns of the file were not loaded: " + list(unknown));
    }
    return byName;
  }

  /** An exact name wins, and no column of the file is used twice. */
  private List<Integer> byName(List<String> names) {
    List<Integer> found = new ArrayList<>();
    wanted.forEach(column -> found.add(names.indexOf(column.name())));
    List<String> loose = names.stream().map(ColumnNames::loose).toList();
    for (int column = 0; column < found.size(); column++) {
      String name = ColumnNames.loose(wanted.get(column).name());
      List<Integer> alike =
          IntStream.range(0, names.size())
              .filter(i -> loose.get(i).equals(name) && !found.contains(i))
              .boxed()
              .toList();
      if (found.get(column) < 0 && alike.size() > 1) {
        throw SqlState.AMBIGUOUS_COLUMN.error(
            "The file has several columns for "
                + SqlText.name(wanted.get(column).name())
                + ": "
                + list(alike.stream().map(names::get).toList()));
      }
      if (found.get(column) < 0 && !alike.isEmpty()) {
        found.set(column, alike.get(0));
      }
    }
    return found;
  }

  private QueryException mismatch(FileContents file, String remedy) {
    return SqlState.BAD_VALUE
        .error(
            file.file()
                + " has "
                + (file.naming() == Naming.NONE
                    ? file.names().size() + " columns without a header"
                    : "the columns " + list(file.names()))
                + ", but the table takes "
                + list(wanted.stream().map(TableColumn::name).toList()))
        .about(file.file().path().toString())
        .withRemedy(remedy);
  }

  private static String list(List<String> names) {
    int shown = 20;
    return names.stream()
        .limit(shown)
        .map(SqlText::name)
        .collect(Collectors.joining(", ", "(", names.size() > shown ? ", ...)" : ")"));
  }
}
