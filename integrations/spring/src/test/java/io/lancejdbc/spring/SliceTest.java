package io.lancejdbc.spring;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import io.lancejdbc.spring.Library.Book;
import io.lancejdbc.spring.Library.Books;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Tag;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.data.jpa.test.autoconfigure.DataJpaTest;

/** A test slice leaves the application's catalog alone, and rolls each test back. */
@Tag("services")
@DataJpaTest(showSql = false, properties = "spring.datasource.url=jdbc:lance:no/such/folder")
final class SliceTest {
  @RepeatedTest(2)
  void hasACatalogOfItsOwn(@Autowired Books books, @Autowired HikariDataSource pool) {
    assertThat(pool.getJdbcUrl()).startsWith("jdbc:lance:mem:");
    books.saveAndFlush(new Book("Only"));
    assertThat(books.count()).isEqualTo(1);
  }
}
