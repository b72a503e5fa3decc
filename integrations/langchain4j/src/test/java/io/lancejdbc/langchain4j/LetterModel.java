package io.lancejdbc.langchain4j;

import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.langchain4j.model.output.Response;
import java.util.List;

/** Embeds a text as the counts of its letters. */
final class LetterModel implements EmbeddingModel {
  @Override
  public Response<List<Embedding>> embedAll(List<TextSegment> segments) {
    return Response.from(segments.stream().map(segment -> of(segment.text())).toList());
  }

  static Embedding of(String text) {
    float[] counts = new float[32];
    text.chars().forEach(letter -> counts[letter % counts.length]++);
    return Embedding.from(counts);
  }
}
