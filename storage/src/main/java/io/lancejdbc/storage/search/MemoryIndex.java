package io.lancejdbc.storage.search;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.MemoryBudget;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.operator.ProjectNode;
import io.lancejdbc.engine.parallel.Streams;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An inverted index on the heap, over some text columns. It holds every term while that is cheap,
 * and otherwise only those of one query.
 */
final class MemoryIndex {
  private static final long MAX_BYTES = Math.min(128L << 20, Runtime.getRuntime().maxMemory() / 16);

  /** What a term takes beside its letters and its postings. */
  private static final int TERM_BYTES = 128;

  /** What a document takes beside its lengths: its key, and its score and filter in a search. */
  private static final int DOCUMENT_BYTES = 3 * Long.BYTES + Float.BYTES;

  /** So many positions lie between the elements of a list, so that a phrase stays within one. */
  private static final int ELEMENT_GAP = 100;

  private final List<ColumnTerms> columns = new ArrayList<>();
  private long[] keys = new long[0];
  private int documents;
  private long bytes;
  private boolean complete;

  /** The length of each document, and the sum over all rows that were read. */
  static final class Lengths {
    private int[] each = new int[0];
    private long total;

    int of(int document) {
      return each[document];
    }

    long total() {
      return total;
    }

    private void set(int document, int length) {
      each[document] = length;
      total += length;
    }
  }

  /** The terms of one column, with its lengths as in {@link TextAnalyzer.Extent}. */
  static final class ColumnTerms {
    private final Map<String, Postings> postings = new HashMap<>();
    private final Lengths words = new Lengths();
    private final Lengths terms = new Lengths();
    private long texts;

    Map<String, Postings> postings() {
      return postings;
    }

    Lengths words() {
      return words;
    }

    Lengths terms() {
      return terms;
    }

    long texts() {
      return texts;
    }
  }

  private MemoryIndex(TextQuery query, boolean complete) {
    this.complete = complete;
    query.analyzers().forEach(analyzer -> columns.add(new ColumnTerms()));
  }

  /**
   * Indexes the query's columns of some rows, in as many parts as the memory calls for.
   *
   * @param layout the table's columns that the rows have, the key among them
   * @param complete whether to keep every term, if that gives one part
   * @param earlier takes each part but the last, which is returned
   */
  static MemoryIndex of(
      SearchScope scope,
      PlanNode rows,
      List<Integer> layout,
      TextQuery query,
      boolean complete,
      Consumer<MemoryIndex> earlier) {
    MemoryIndex[] part = {new MemoryIndex(query, complete)};
    List<Expression> values =
        Stream.concat(
                Stream.of(scope.table().column(scope.key())), query.request().columns().stream())
            .map(value -> Expressions.mapColumns(value, layout::indexOf))
            .toList();
    try (MemoryBudget.Account memory = scope.context().memory().account(TextSearch.ACCOUNT)) {
      Streams.drain(
          scope.context(),
          new ProjectNode(rows, values).open(scope.context()),
          batch -> {
            MemoryIndex index = part[0];
            index.add(batch.decode(), query, scope.cancellation());
            if (!index.complete
                && (index.bytes > MAX_BYTES || !memory.tryGrow(index.bytes - memory.reserved()))) {
              earlier.accept(index);
              part[0] = new MemoryIndex(query, false);
              memory.grow(-memory.reserved());
            }
          });
    }
    return part[0];
  }

  /** Tells whether any query can be answered. */
  boolean isComplete() {
    return complete;
  }

  /** Tells whether all the terms of the rows that were read could fit into one index. */
  boolean mayFitWhole() {
    return columns.stream().mapToLong(column -> column.terms.total).sum()
        < MAX_BYTES / (2 * Integer.BYTES);
  }

  int documents() {
    return documents;
  }

  long key(int document) {
    return keys[document];
  }

  ColumnTerms column(int index) {
    return columns.get(index);
  }

  private void add(Batch texts, TextQuery query, Cancellation cancellation) {
    for (int row = 0; row < texts.size(); row++) {
      cancellation.check();
      makeRoom();
      boolean kept = false;
      for (int column = 0; column < columns.size(); column++) {
        kept |= add(column, texts.column(column + 1).get(row), query);
      }
      if (kept) {
        keys[documents++] = texts.column(0).getLong(row);
      }
      if (complete && bytes > MAX_BYTES) {
        keepOnly(query);
      }
    }
  }

  /** Returns whether any of the value's terms is kept. */
  private boolean add(int index, @Nullable Object value, TextQuery query) {
    ColumnTerms column = columns.get(index);
    Collector collector = new Collector(index, query);
    int words = 0;
    int terms = 0;
    for (String text : TextAnalyzer.texts(value)) {
      TextAnalyzer.Extent extent = query.analyzers().get(index).analyze(text, collector);
      collector.firstPosition += extent.positions() + ELEMENT_GAP;
      words += extent.words();
      terms += extent.terms();
    }
    column.words.set(documents, words);
    column.terms.set(documents, terms);
    column.texts += value == null ? 0 : 1;
    return collector.kept;
  }

  private void makeRoom() {
    if (documents == keys.length) {
      int capacity = documents + documents / 2 + 1;
      bytes += (capacity - documents) * (DOCUMENT_BYTES + 2L * Integer.BYTES * columns.size());
      keys = Arrays.copyOf(keys, capacity);
      for (ColumnTerms column : columns) {
        column.words.each = Arrays.copyOf(column.words.each, capacity);
        column.terms.each = Arrays.copyOf(column.terms.each, capacity);
      }
    }
  }

  /** Adds the terms of one value to the next document. */
  private final class Collector implements TextAnalyzer.Sink {
    private final int column;
    private final TextQuery query;
    private int firstPosition;
    private boolean kept;

    Collector(int column, TextQuery query) {
      this.column = column;
      this.query = query;
    }

    @Override
    public boolean wants(int character) {
      return complete || query.mayNeed(character);
    }

    @Override
    public void term(String term, int position) {
      Map<String, Postings> all = columns.get(column).postings;
      Postings postings = all.get(term);
      if (postings == null && (complete || query.needs(column, term))) {
        postings = new Postings();
        all.put(term, postings);
        bytes += TERM_BYTES + term.length();
      }
      if (postings != null) {
        bytes += postings.add(documents, firstPosition + position);
        kept = true;
      }
    }
  }

  private void keepOnly(TextQuery query) {
    complete = false;
    for (int index = 0; index < columns.size(); index++) {
      Iterator<Map.Entry<String, Postings>> terms =
          columns.get(index).postings.entrySet().iterator();
      while (terms.hasNext()) {
        Map.Entry<String, Postings> term = terms.next();
        if (!query.needs(index, term.getKey())) {
          bytes -= TERM_BYTES + term.getKey().length() + term.getValue().bytes();
          terms.remove();
        }
      }
    }
  }
}
