package io.lancejdbc.hibernate;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.type.SqlTypes;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** The functions and operators of HQL, on one row. */
final class FunctionTest extends HibernateTestBase {
  @Entity(name = "Fact")
  static class Fact {
    @Id int id = 1;
    int n = 7;
    double x = 2.5;
    BigDecimal price = new BigDecimal("12.35");
    String s = "Hello";
    String nothing;
    LocalDate d = LocalDate.of(2030, 1, 31);
    LocalTime t = LocalTime.of(7, 8, 9);
    LocalDateTime ts = LocalDateTime.of(2030, 5, 6, 7, 8, 9, 500_000_000);
    Instant i = Instant.parse("2030-05-06T07:08:09Z");
    Duration span = Duration.ofMinutes(90);
    Integer[] a = {3, 1, 2};

    @JdbcTypeCode(SqlTypes.JSON)
    Map<String, Object> j = Map.of("k", List.of(1, 2), "s", "v");
  }

  FunctionTest() {
    super(Fact.class);
  }

  @BeforeAll
  void fill() {
    persist(new Fact());
  }

  @ParameterizedTest
  @CsvFileSource(resources = "/functions.txt", delimiterString = "=>", quoteCharacter = '`')
  void anExpressionGivesItsValue(String expression, String expected) {
    String hql =
        expression.startsWith("select") ? expression : "select " + expression + " from Fact";
    String values = Arrays.deepToString(list(hql).toArray());
    assertThat(values).isEqualTo("[" + expected + "]");
  }
}
