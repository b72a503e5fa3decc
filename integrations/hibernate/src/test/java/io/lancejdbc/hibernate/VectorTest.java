package io.lancejdbc.hibernate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import org.hibernate.annotations.Array;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.type.SqlTypes;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The types and functions of hibernate-vector. */
final class VectorTest extends HibernateTestBase {
  private static final float[] QUERY = {3, 4};

  @Entity(name = "Piece")
  static class Piece {
    @Id long id;

    @JdbcTypeCode(SqlTypes.VECTOR)
    @Array(length = 2)
    float[] embedding;

    @JdbcTypeCode(SqlTypes.VECTOR_FLOAT16)
    @Array(length = 2)
    float[] half;
  }

  VectorTest() {
    super(Piece.class);
  }

  private static Piece piece(long id, float... vector) {
    Piece piece = new Piece();
    piece.id = id;
    piece.embedding = vector;
    piece.half = vector;

    return piece;
  }

  @BeforeAll
  void fill() {
    persist(
        piece(1, 1, 0),
        piece(2, 0, 2),
        piece(3, 3, 4),
        piece(4, -0.5f, 0.25f),
        piece(5, (float[]) null));
  }

  @Test
  void vectorsComeBack() {
    assertThat(find(Piece.class, 4L)).usingRecursiveComparison().isEqualTo(piece(4, -0.5f, 0.25f));
    assertThat(find(Piece.class, 5L).embedding).isNull();
    checkSchemaIsStable();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          cosine_distance(embedding, :q)            | 0.4
          cosine_distance(half, :q)                 | 0.4
          euclidean_squared_distance(embedding, :q) | 20
          taxicab_distance(embedding, :q)           | 6
          inner_product(embedding, :q)              | 3
          negative_inner_product(embedding, :q)     | -3
          vector_dims(:q) + vector_norm(embedding)  | 3
          inner_product(l2_normalize(half), :q)     | 3
          """)
  void functionsGiveTheirValues(String expression, double expected) {
    Number value =
        factory.fromSession(
            session ->
                session
                    .createQuery("select " + expression + " from Piece where id = 1", Number.class)
                    .setParameter("q", QUERY)
                    .getSingleResult());
    assertThat(value.doubleValue()).isCloseTo(expected, within(1e-6));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          cosine_distance(embedding, :q)            | cosine
          l2_distance(embedding, :q)                | l2
          euclidean_squared_distance(embedding, :q) | l2
          inner_product(embedding, :q) desc         | ip
          """)
  void aNearestQueryUsesTheIndex(String order, String metric) {
    factory.inSession(
        session -> {
          session.doWork(
              connection ->
                  connection
                      .createStatement()
                      .execute(
                          "drop index if exists near; create index near on Piece using hnsw"
                              + " (embedding vector_"
                              + metric
                              + "_ops)"));
          watched.statements.clear();
          assertThat(
                  session
                      .createQuery("from Piece order by " + order, Piece.class)
                      .setParameter("q", QUERY)
                      .setMaxResults(2)
                      .list())
              .extracting("id")
              .containsExactly(3L, 2L);
          String sql = watched.statements.get(0);
          assertThat(
                  session
                      .createNativeQuery("explain " + sql, String.class)
                      .setParameter(1, QUERY)
                      .setParameter(2, 2)
                      .list()
                      .toString())
              .contains("index=near");
        });
  }
}
