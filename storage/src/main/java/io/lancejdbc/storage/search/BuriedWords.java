package io.lancejdbc.storage.search;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.BytesColumn;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.parallel.Streams;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The words of a column that its index lacks because they touch Chinese, Japanese or Korean text.
 * Lance takes all of {@code 用iPhone拍照} for one word.
 */
public final class BuriedWords {
  private static final int MAX_TERMS = 50_000;

  private final Set<String> terms = new HashSet<>();
  private boolean hasRuns;
  private boolean tooMany;

  private BuriedWords() {}

  /** Stands for a column in which any word may be buried. */
  public static BuriedWords any() {
    BuriedWords unknown = new BuriedWords();
    unknown.tooMany = true;
    return unknown;
  }

  /** Reads rows of one column of text. */
  public static BuriedWords in(PlanNode texts, TextAnalyzer analyzer, ExecutionContext context) {
    BuriedWords found = new BuriedWords();
    Streams.drain(context, texts.open(context), batch -> found.add(batch, analyzer));
    return found.tooMany ? any() : found;
  }

  private void add(Batch batch, TextAnalyzer analyzer) {
    BytesColumn texts = batch.column(0).bytes();
    for (int row = 0; row < batch.size() && !tooMany; row++) {
      int start = texts.starts()[row];
      if (!texts.isNull(row) && Cjk.mayOccurIn(texts.data(), start, start + texts.lengths()[row])) {
        String text = texts.getString(row);
        if (Cjk.occursIn(text)) {
          hasRuns = true;
          analyzer.buriedTerms(text, terms::add);
          tooMany = terms.size() > MAX_TERMS;
        }
      }
    }
  }

  /** Returns about how many bytes this takes. */
  public int weight() {
    return 128 * (terms.size() + 1);
  }

  /** Tells whether the index of one of a query's columns may miss a row. */
  public boolean affect(TextQuery query, int column) {
    return tooMany
        || query.scoredAmong(column, terms).stream().anyMatch(terms::contains)
        || (hasRuns && (hasGap(query, column) || resemblesRuns(query, column)));
  }

  /** A stop word in a phrase stands for one character of a run, and for Lance for a whole run. */
  private static boolean hasGap(TextQuery query, int column) {
    if (query.request().match() != TextRequest.Match.PHRASE) {
      return false;
    }
    List<TextAnalyzer.Token> phrase = query.analyzers().get(column).tokens(query.request().text());
    return !phrase.isEmpty()
        && phrase.get(phrase.size() - 1).position() - phrase.get(0).position() >= phrase.size();
  }

  /** For Lance a word that may change in every letter is also similar to a short run. */
  private static boolean resemblesRuns(TextQuery query, int column) {
    return query.words().stream()
        .anyMatch(word -> word.spellings().get(column).length() <= query.request().fuzziness());
  }
}
