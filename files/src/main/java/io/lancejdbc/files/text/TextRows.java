package io.lancejdbc.files.text;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.BytesColumnBuilder;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.files.source.FileCasts;
import io.lancejdbc.files.source.SourceFile;
import io.lancejdbc.storage.TableColumn;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * Converts the cells of a text file to columns, and names the place of a value that does not fit.
 */
public final class TextRows implements Operator {
  private static final int BATCH_BYTES = 2 << 20;

  private final SourceFile file;
  private final Records records;
  private final List<Source> sources;
  private final List<Evaluator> casts;
  private final Cancellation cancellation;
  private final long[] lines = new long[Batch.TARGET_ROWS];
  private boolean ended;

  /**
   * The conversion of one cell of each row to a column.
   *
   * @param type VARCHAR or JSON
   * @param content the type of a JSON value, which tells whether a cast may round it
   */
  public record Source(
      int cell,
      String name,
      CellNormalizer normalizer,
      DataType type,
      DataType content,
      TableColumn target) {
    Evaluator cast(ExecutionContext context) {
      Expression text = new ColumnRef(0, type, name);
      Evaluator cast = Evaluators.compile(FileCasts.cast(text, target.type()), context);
      // The normalizer has already checked top-level integers.
      return target.type().isInteger()
          ? cast
          : FileCasts.refusingFractions(cast, text, content, target.type(), context);
    }
  }

  /** Opens the records only once nothing else can fail. */
  public TextRows(
      SourceFile file, List<Source> sources, ExecutionContext context, Callable<Records> opener) {
    this.file = file;
    this.sources = sources;
    this.casts = sources.stream().map(source -> source.cast(context)).toList();
    this.cancellation = context.cancellation();
    try {
      this.records = opener.call();
    } catch (Exception e) {
      throw e instanceof RuntimeException unchecked ? unchecked : file.unreadable(e);
    }
  }

  @Override
  public @Nullable Batch next() {
    cancellation.check();
    BytesColumnBuilder[] texts = new BytesColumnBuilder[sources.size()];
    Arrays.setAll(texts, i -> new BytesColumnBuilder(sources.get(i).type(), Batch.TARGET_ROWS));
    int rows = 0;
    try {
      for (long bytes = 0; !ended && rows < lines.length && bytes < BATCH_BYTES; rows++) {
        TextRow cells = records.next();
        if (cells == null) {
          ended = true;
          file.checkUnchanged();
          break;
        }
        lines[rows] = records.line();
        for (int i = 0; i < texts.length; i++) {
          bytes += append(sources.get(i), cells, texts[i]);
        }
      }
    } catch (IOException e) {
      throw file.unreadable(e);
    }
    if (rows == 0) {
      return null;
    }
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < texts.length; i++) {
      columns.add(cast(i, new Batch(List.of(texts[i].build()), rows)));
    }
    return new Batch(columns, rows);
  }

  @Override
  public void close() {
    ended = true;
    try {
      records.close();
    } catch (IOException e) {
      throw file.unreadable(e);
    }
  }

  /** Returns the length of the cell. */
  private int append(Source source, TextRow cells, BytesColumnBuilder texts) {
    int cell = source.cell();
    if (cells.isNull(cell)) {
      texts.appendValue(normalized(source, null, texts.size()));
      return 0;
    }
    int length = cells.length(cell);
    if (source.normalizer().isReady(cells.data(), cells.start(cell), length)) {
      texts.appendBytes(cells.data(), cells.start(cell), length);
    } else {
      texts.appendValue(normalized(source, cells.text(cell), texts.size()));
    }
    return length;
  }

  private @Nullable String normalized(Source source, @Nullable String cell, int row) {
    try {
      String text = cell == null ? null : source.normalizer().normalization().apply(cell);
      if (text == null && !source.target().nullable()) {
        throw SqlState.NOT_NULL_VIOLATION.error("The value is missing, but the column is NOT NULL");
      }
      return text;
    } catch (QueryException e) {
      throw located(e, source, row);
    }
  }

  private Column cast(int column, Batch texts) {
    Evaluator cast = casts.get(column);
    try {
      return cast.evaluate(texts).decode();
    } catch (QueryException inBatch) {
      for (int row = 0; row < texts.size() && inBatch.state().isDataError(); row++) {
        try {
          cast.evaluate(texts.slice(row, 1).decode()).decode();
        } catch (QueryException e) {
          throw located(e, sources.get(column), row);
        }
      }
      throw inBatch;
    }
  }

  private QueryException located(QueryException problem, Source source, int row) {
    return file.at(lines[row], SqlText.name(source.name()), problem);
  }
}
