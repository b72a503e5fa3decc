package io.lancejdbc.spring;

import jakarta.persistence.Column;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.LockModeType;
import jakarta.persistence.Version;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.data.domain.Page;
import org.springframework.data.domain.Pageable;
import org.springframework.data.domain.ScrollPosition;
import org.springframework.data.domain.Window;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Lock;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.jpa.repository.config.EnableJpaRepositories;

/** An application of Spring Data JPA. */
@SpringBootConfiguration
@EnableAutoConfiguration
@EnableJpaRepositories(considerNestedRepositories = true)
class Library {
  @Entity(name = "Book")
  static class Book {
    @Id @GeneratedValue Long id;
    @Version Integer version;

    @Column(unique = true)
    String title;

    LocalDate published = LocalDate.of(2030, 1, 1);
    int copies;

    @ElementCollection(fetch = FetchType.EAGER)
    Set<String> topics = new HashSet<>(Set.of("sea"));

    Book() {}

    Book(String title) {
      this.title = title;
    }
  }

  interface Books extends JpaRepository<Book, Long> {
    Page<Book> findByTitleContainingIgnoreCaseAndPublishedBefore(
        String part, LocalDate day, Pageable page);

    Window<Book> findFirst2ByOrderByTitle(ScrollPosition position);

    @Lock(LockModeType.PESSIMISTIC_WRITE)
    Book findByTitle(String title);

    @Query(
        "select count(b) from Book b where (:title is null or b.title = :title) and (:day is null"
            + " or b.published = :day)")
    long countOptional(@Nullable String title, @Nullable LocalDate day);

    @Query(value = "SELECT title FROM book WHERE id IN (:ids)", nativeQuery = true)
    Page<String> titles(List<Long> ids, Pageable page);

    @Modifying
    @Query("update Book set copies = copies + 1")
    int restock();
  }
}
