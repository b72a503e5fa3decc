package io.lancejdbc.storage.search;

import io.lancejdbc.engine.column.Batch;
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
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An inverted index on the heap, over some text columns. It holds every term while that is cheap,
 * and otherwise only those of one query.
 */
final class MemoryIndex {
  /** What a term takes beside its letters and its postings. */
  private static final int TERM_BYTES = 128;

  /** So many positions lie between the elements of a list, so that a phrase stays within one. */
  private static final int ELEMENT_GAP = 100;

  private final List<ColumnTerms> columns = new ArrayList<>();
  private long[] keys = new long[0];
  private int documents;
  private long bytes;
  private boolean complete = true;

  /** The terms of one column, and what BM25 needs to know of it. */
  static final class ColumnTerms {
    private static final float K1 = 1.2f;
    private static final float B = 0.75f;

    private final Map<String, Postings> postings = new HashMap<>();
    private int[] lengths = new int[0];
    private long texts;
    private long terms;

    Map<String, Postings> postings() {
      return postings;
    }

    /** Adds a term's BM25 to the documents that have it, in Lance's precision. */
    void score(Postings term, float[] scores) {
      float rarity = (texts - (float) term.documents() + 0.5f) / (term.documents() + 0.5f) + 1;
      float weight = (float) Math.log(rarity);
      float usualLength = (float) terms / texts;
      for (Postings.Cursor at = term.cursor(); at.next(); ) {
        float norm = K1 * (1 - B + B * lengths[at.document()] / usualLength);
        scores[at.document()] += weight * ((K1 + 1) * at.frequency() / (at.frequency() + norm));
      }
    }
  }

  private MemoryIndex() {}

  /**
   * Indexes the query's columns of some rows.
   *
   * @param layout the table's columns that the rows have, the key among them
   * @param maxBytes beyond this size only the query's terms are kept, and counted in the account
   */
  static MemoryIndex of(
      SearchScope scope,
      PlanNode rows,
      List<Integer> layout,
      TextQuery query,
      long maxBytes,
      MemoryBudget.Account memory) {
    MemoryIndex index = new MemoryIndex();
    query.analyzers().forEach(analyzer -> index.columns.add(new ColumnTerms()));
    List<Expression> values =
        Stream.concat(
                Stream.of(scope.table().column(scope.key())), query.request().columns().stream())
            .map(value -> Expressions.mapColumns(value, layout::indexOf))
            .toList();
    Streams.drain(
        scope.context(),
        new ProjectNode(rows, values).open(scope.context()),
        batch -> {
          Batch texts = batch.decode();
          for (int row = 0; row < texts.size(); row++) {
            scope.cancellation().check();
            index.add(texts, row, query);
            if (index.complete && index.bytes > maxBytes) {
              index.keepOnly(query);
            }
          }
          if (!index.complete && index.bytes > memory.reserved()) {
            memory.grow(index.bytes - memory.reserved());
          }
        });
    return index;
  }

  /** Tells whether any query can be answered. */
  boolean isComplete() {
    return complete;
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

  private void add(Batch texts, int row, TextQuery query) {
    if (documents == keys.length) {
      int capacity = documents + documents / 2 + 1;
      bytes += (capacity - documents) * (Long.BYTES + (long) Integer.BYTES * columns.size());
      keys = Arrays.copyOf(keys, capacity);
      columns.forEach(column -> column.lengths = Arrays.copyOf(column.lengths, capacity));
    }
    boolean kept = false;
    for (int column = 0; column < columns.size(); column++) {
      kept |= add(column, texts.column(column + 1).get(row), query);
    }
    if (kept) {
      keys[documents++] = texts.column(0).getLong(row);
    }
  }

  /** Returns whether any of the value's terms is kept. */
  private boolean add(int index, @Nullable Object value, TextQuery query) {
    ColumnTerms column = columns.get(index);
    long before = column.terms;
    boolean[] kept = {false};
    int next = 0;
    for (String text : TextAnalyzer.texts(value)) {
      int start = next;
      ObjIntConsumer<String> add =
          (term, position) -> {
            column.terms++;
            Postings postings = column.postings.get(term);
            if (postings == null && (complete || query.needs(index, term))) {
              postings = new Postings();
              column.postings.put(term, postings);
              bytes += TERM_BYTES + term.length();
            }
            if (postings != null) {
              bytes += postings.add(documents, start + position);
              kept[0] = true;
            }
          };
      next += query.analyzers().get(index).analyze(text, add) + ELEMENT_GAP;
    }
    column.lengths[documents] = (int) (column.terms - before);
    column.texts += value == null ? 0 : 1;
    return kept[0];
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
