package io.lancejdbc.storage.search;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.WordlistLoader;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.analysis.snowball.SnowballFilter;
import org.tartarus.snowball.SnowballStemmer;
import org.tartarus.snowball.ext.ArabicStemmer;
import org.tartarus.snowball.ext.DanishStemmer;
import org.tartarus.snowball.ext.DutchStemmer;
import org.tartarus.snowball.ext.EnglishStemmer;
import org.tartarus.snowball.ext.FinnishStemmer;
import org.tartarus.snowball.ext.FrenchStemmer;
import org.tartarus.snowball.ext.GermanStemmer;
import org.tartarus.snowball.ext.GreekStemmer;
import org.tartarus.snowball.ext.HungarianStemmer;
import org.tartarus.snowball.ext.ItalianStemmer;
import org.tartarus.snowball.ext.NorwegianStemmer;
import org.tartarus.snowball.ext.PortugueseStemmer;
import org.tartarus.snowball.ext.RomanianStemmer;
import org.tartarus.snowball.ext.RussianStemmer;
import org.tartarus.snowball.ext.SpanishStemmer;
import org.tartarus.snowball.ext.SwedishStemmer;
import org.tartarus.snowball.ext.TamilStemmer;
import org.tartarus.snowball.ext.TurkishStemmer;

/** The stemmers and stop words of Lance's languages. Lance and Lucene both have Snowball's. */
final class Languages {
  private static final Map<String, CharArraySet> STOP_WORDS = new ConcurrentHashMap<>();

  private Languages() {}

  /** Returns a stemmer for one thread, which changes no word of an unknown language. */
  static UnaryOperator<String> stemmer(String language) {
    SnowballStemmer stemmer =
        switch (language) {
          case "Arabic" -> new ArabicStemmer();
          case "Danish" -> new DanishStemmer();
          case "Dutch" -> new DutchStemmer();
          case "English" -> new EnglishStemmer();
          case "Finnish" -> new FinnishStemmer();
          case "French" -> new FrenchStemmer();
          case "German" -> new GermanStemmer();
          case "Greek" -> new GreekStemmer();
          case "Hungarian" -> new HungarianStemmer();
          case "Italian" -> new ItalianStemmer();
          case "Norwegian" -> new NorwegianStemmer();
          case "Portuguese" -> new PortugueseStemmer();
          case "Romanian" -> new RomanianStemmer();
          case "Russian" -> new RussianStemmer();
          case "Spanish" -> new SpanishStemmer();
          case "Swedish" -> new SwedishStemmer();
          case "Tamil" -> new TamilStemmer();
          case "Turkish" -> new TurkishStemmer();
          default -> null;
        };
    if (stemmer == null) {
      return word -> word;
    }
    return word -> {
      stemmer.setCurrent(word);
      stemmer.stem();
      return stemmer.getCurrent();
    };
  }

  /** Returns the words that Lance 7 leaves out. For English it has Lucene's short list. */
  static CharArraySet stopWords(String language) {
    return language.equals("English")
        ? EnglishAnalyzer.ENGLISH_STOP_WORDS_SET
        : snowballStopWords(language);
  }

  static CharArraySet snowballStopWords(String language) {
    return STOP_WORDS.computeIfAbsent(language, Languages::read);
  }

  private static CharArraySet read(String language) {
    String name = language.toLowerCase(Locale.ROOT) + "_stop.txt";
    try (InputStream list = SnowballFilter.class.getResourceAsStream(name)) {
      return list == null ? CharArraySet.EMPTY_SET : WordlistLoader.getSnowballWordSet(list);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
