package io.lancejdbc.storage.search;

import io.lancejdbc.engine.exec.Cancellation;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Marks the words of a text that a search would match, and cuts a long text down to them. */
final class Headline {
  private final TextQuery query;
  private final HeadlineOptions options;
  private final Cancellation cancellation;

  /** A stretch of characters or of words, without its end. */
  private record Range(int start, int end) {}

  private record Match(String term, Range words) {}

  Headline(String words, HeadlineOptions options, Cancellation cancellation) {
    TextRequest request =
        new TextRequest(List.of(), words, TextRequest.Match.ANY_WORD, 0, options.fuzziness());
    this.query = new TextQuery(request, List.of(options.tokenizer()), cancellation);
    this.options = options;
    this.cancellation = cancellation;
  }

  String of(String text) {
    Marked marked = new Marked(text);
    query.analyzers().get(0).analyze(text, marked);
    int words = marked.words.size();
    if (options.whole() || words <= options.maxWords()) {
      return marked.render(new Range(0, words));
    }
    return marked.matches.isEmpty()
        ? marked.render(new Range(0, options.minWords()))
        : fragments(marked.matches, words).stream()
            .map(marked::render)
            .collect(Collectors.joining(options.delimiter()));
  }

  /** Returns the best stretches that do not overlap, in the order of the text. */
  private List<Range> fragments(List<Match> matches, int words) {
    List<Range> fragments = new ArrayList<>();
    BitSet taken = new BitSet();
    while (!matches.isEmpty() && fragments.size() < options.maxFragments()) {
      cancellation.check();
      Range core = densest(matches, taken);
      int low = taken.previousSetBit(core.start()) + 1;
      int next = taken.nextSetBit(core.start());
      int high = next < 0 ? words : next;
      int length = Math.max(options.maxWords(), core.end() - core.start());
      int centred = core.start() - (length - (core.end() - core.start())) / 2;
      int start = Math.max(low, Math.min(centred, high - length));
      int end = Math.min(high, start + length);
      fragments.add(new Range(start, end));
      taken.set(start, end);
      matches.removeIf(match -> match.words().start() < end && match.words().end() > start);
    }
    fragments.sort(Comparator.comparingInt(Range::start));
    return fragments;
  }

  /** Returns the first stretch that has the most distinct terms, and then the most matches. */
  private Range densest(List<Match> matches, BitSet taken) {
    Map<String, Integer> counts = new HashMap<>();
    Range best = matches.get(0).words();
    long bestWorth = 0;
    int first = 0;
    for (int last = 0; last < matches.size(); last++) {
      int end = matches.get(last).words().end();
      int earliest = Math.max(end - options.maxWords(), taken.previousSetBit(end - 1) + 1);
      counts.merge(matches.get(last).term(), 1, Integer::sum);
      for (; first < last && matches.get(first).words().start() < earliest; first++) {
        counts.computeIfPresent(matches.get(first).term(), (term, n) -> n == 1 ? null : n - 1);
      }
      long worth = ((long) counts.size() << Integer.SIZE) + last - first;
      if (worth > bestWorth) {
        bestWorth = worth;
        best = new Range(matches.get(first).words().start(), end);
      }
    }
    return best;
  }

  /** One text, with where its words are and which of them match. */
  private final class Marked implements TextAnalyzer.Sink {
    private final String text;
    private final List<Range> words = new ArrayList<>();
    private final List<Match> matches = new ArrayList<>();
    private final BitSet matched = new BitSet();

    Marked(String text) {
      this.text = text;
    }

    @Override
    public void word(int start, int end) {
      words.add(new Range(start, end));
    }

    @Override
    public boolean wants(int character) {
      return query.mayNeed(character);
    }

    @Override
    public void term(String term, int position) {
      if (query.needs(0, term)) {
        matches.add(new Match(term, new Range(position, words.size())));
        matched.set(position, words.size());
      }
    }

    String render(Range fragment) {
      StringBuilder out = new StringBuilder();
      int copied = fragment.start() == 0 ? 0 : words.get(fragment.start()).start();
      int word = matched.nextSetBit(fragment.start());
      for (; word >= 0 && word < fragment.end(); word = matched.nextSetBit(word + 1)) {
        int start = words.get(word).start();
        // The characters of a run share one mark.
        while (word + 1 < fragment.end()
            && matched.get(word + 1)
            && words.get(word + 1).start() == words.get(word).end()) {
          word++;
        }
        out.append(plain(copied, start)).append(options.start());
        copied = words.get(word).end();
        out.append(plain(start, copied)).append(options.stop());
      }
      boolean toEnd = fragment.end() == words.size();
      return out.append(plain(copied, toEnd ? text.length() : words.get(fragment.end() - 1).end()))
          .toString();
    }

    private String plain(int start, int end) {
      String part = text.substring(start, end);
      return options.escapesHtml()
          ? part.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
          : part;
    }
  }
}
