package io.lancejdbc.storage.search;

import io.lancejdbc.storage.index.Tokenizer;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The English words that Lance 13 indexes otherwise than Lance 7. An index does not record its
 * stemmer, so each version misses these words in the other's index.
 */
public final class NewerEnglish {
  /** The newer stemmer looks for no suffix inside these, as both do with {@code gener}. */
  private static final Pattern KEPT_PREFIX = Pattern.compile("univers|later|emerg|organ|inter");

  private static final Pattern NEW_RULES =
      Pattern.compile(
          "past(e|ed|es|ing|ings|ely|eness|ive)|evenings?|.ying|.*ogists?"
              + "|[aeo]([bdfgmnprt])\\2(ed|ing)(s|ly)?");

  private static final Pattern MORE_STOP_WORDS =
      Pattern.compile(
          "[dmosty]|ll|re|ve|ma|can|just|now|will|won"
              + "|(ai|are|could|did|do|does|had|has|have|is|might|must|need|sha|should|was|were|would)n");

  private NewerEnglish() {}

  public static boolean isStemmedBy(Tokenizer tokenizer) {
    return tokenizer.flag("stem") && tokenizer.language().equals("English");
  }

  /** Tells whether a word in lower case has another stem. */
  public static boolean stemsOtherwise(Tokenizer tokenizer, String word) {
    if (!isStemmedBy(tokenizer)) {
      return false;
    }
    Matcher prefix = KEPT_PREFIX.matcher(word);
    if (!prefix.lookingAt()) {
      return NEW_RULES.matcher(word).matches();
    }
    UnaryOperator<String> stemmer = Languages.stemmer("English");
    String ending =
        stemmer.apply("gener" + word.substring(prefix.end())).substring("gener".length());
    return !stemmer.apply(word).equals(prefix.group() + ending) || word.contains("ogist");
  }

  /** Tells whether a term may be on the longer list of stop words. */
  public static boolean mayBeStopWord(String term) {
    return Languages.snowballStopWords("English").contains(term)
        || MORE_STOP_WORDS.matcher(term).matches();
  }
}
