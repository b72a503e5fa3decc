package io.lancejdbc.storage.search;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/** What BM25 needs to know of one column, summed over parts of a table. */
final class Bm25 {
  private static final float K1 = 1.2f;
  private static final float B = 0.75f;

  private final Map<String, Double> documents = new HashMap<>();
  private double texts;
  private double words;
  private double terms;

  /** Counts a part so many times, for the terms that will be scored. */
  void add(MemoryIndex.ColumnTerms part, Collection<String> scored, double times) {
    texts += part.texts() * times;
    words += part.words().total() * times;
    terms += part.terms().total() * times;
    for (String term : scored) {
      Postings postings = part.postings().get(term);
      documents.merge(term, postings == null ? 0 : postings.documents() * times, Double::sum);
    }
  }

  /** Adds a term's score to the documents that have it, in Lance's precision. */
  void score(MemoryIndex.ColumnTerms part, String term, Postings postings, float[] scores) {
    float having = documents.getOrDefault(term, 0.0).floatValue();
    float weight = (float) Math.log(((float) texts - having + 0.5f) / (having + 0.5f) + 1);
    // A term that Lance can find too gets Lance's score, for which a whole run is one word.
    boolean inRun = Cjk.isRun(term);
    MemoryIndex.Lengths lengths = inRun ? part.terms() : part.words();
    float usualLength = Math.max((float) (inRun ? terms : words), 1) / (float) texts;
    for (Postings.Cursor at = postings.cursor(); at.next(); ) {
      float norm = K1 * (1 - B + B * lengths.of(at.document()) / usualLength);
      scores[at.document()] += weight * ((K1 + 1) * at.frequency() / (at.frequency() + norm));
    }
  }
}
