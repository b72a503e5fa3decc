package io.lancejdbc.rag;

/** What a rank by meaning and a rank by words are each worth in a hybrid search. */
public record Weights(double vector, double text) {
  public static final Weights EQUAL = new Weights(1, 1);

  public Weights {
    if (!(vector >= 0 && text >= 0 && vector + text > 0 && Double.isFinite(vector + text))) {
      throw new IllegalArgumentException(
          "Weights are finite, at least 0 and not both 0, unlike " + vector + " and " + text);
    }
  }
}
