package io.lancejdbc.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import io.lancejdbc.spring.Library.Book;
import io.lancejdbc.spring.Library.Books;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.dao.ConcurrencyFailureException;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.data.domain.Page;
import org.springframework.data.domain.PageRequest;
import org.springframework.data.domain.ScrollPosition;
import org.springframework.data.domain.Sort;
import org.springframework.data.domain.Window;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionTemplate;

/** Spring Data JPA in an application that sets only the URL. */
@Tag("services")
final class JpaTest {
  private static ConfigurableApplicationContext context;
  private static Books books;
  private static TransactionTemplate transaction;

  private List<Book> saved;

  @BeforeAll
  static void start() {
    context = Applications.start(Library.class, "jdbc:lance:mem:library");
    books = context.getBean(Books.class);
    transaction = new TransactionTemplate(context.getBean(PlatformTransactionManager.class));
    transaction.setPropagationBehavior(TransactionDefinition.PROPAGATION_REQUIRES_NEW);
  }

  @AfterAll
  static void stop() {
    context.close();
    assertThat(Applications.EVICTIONS).isEmpty();
  }

  @BeforeEach
  void fill() {
    books.deleteAll();
    saved = books.saveAll(Stream.of("100% Sea", "100 Seas", "Land").map(Book::new).toList());
  }

  @Test
  void derivedAndDeclaredQueriesFindTheirRows() {
    assertThat(
            books.findByTitleContainingIgnoreCaseAndPublishedBefore(
                "% sea", LocalDate.of(2031, 1, 1), PageRequest.of(0, 1)))
        .extracting("title")
        .containsExactly("100% Sea");
    Window<Book> first = books.findFirst2ByOrderByTitle(ScrollPosition.keyset());
    assertThat(books.findFirst2ByOrderByTitle(first.positionAt(1)))
        .extracting("title")
        .containsExactly("Land");
    assertThat(books.countOptional(null, null)).isEqualTo(3);
    assertThat(books.countOptional("Land", LocalDate.of(2030, 1, 1))).isEqualTo(1);
    Page<String> titles =
        books.titles(
            List.of(saved.get(0).id, saved.get(2).id),
            PageRequest.of(0, 1, Sort.by("title").descending()));
    assertThat(titles).containsExactly("Land");
    assertThat(titles.getTotalElements()).isEqualTo(2);
  }

  @Test
  void changesAreCommitted() {
    transaction.executeWithoutResult(status -> books.findByTitle("Land").copies = 5);
    assertThat(transaction.<Integer>execute(status -> books.restock())).isEqualTo(3);
    books.deleteAllByIdInBatch(List.of(saved.get(0).id));
    assertThat(books.findAll(Sort.by("copies"))).extracting("copies").containsExactly(1, 6);
  }

  @Test
  void failuresHaveTheirExceptions() {
    assertThatThrownBy(() -> books.save(new Book("Land")))
        .isInstanceOf(DataIntegrityViolationException.class);
    Book book = saved.get(0);
    assertThatThrownBy(
            () ->
                transaction.executeWithoutResult(
                    outer -> {
                      books.findById(book.id).orElseThrow().copies = 1;
                      transaction.executeWithoutResult(
                          inner -> books.findById(book.id).orElseThrow().copies = 2);
                    }))
        .isInstanceOf(ConcurrencyFailureException.class);
    assertThatThrownBy(() -> books.save(book))
        .isInstanceOf(OptimisticLockingFailureException.class);
  }

  @Test
  void theCatalogOutlastsThePoolsConnections() {
    HikariDataSource pool = context.getBean(HikariDataSource.class);
    pool.getHikariConfigMXBean().setMinimumIdle(0);
    pool.getHikariPoolMXBean().softEvictConnections();
    assertThat(books.count()).isEqualTo(3);
  }
}
