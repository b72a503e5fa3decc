package io.lancejdbc.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.dao.CannotAcquireLockException;
import org.springframework.dao.ConcurrencyFailureException;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.data.annotation.Id;
import org.springframework.data.annotation.Version;
import org.springframework.data.domain.Page;
import org.springframework.data.domain.PageRequest;
import org.springframework.data.domain.Pageable;
import org.springframework.data.domain.Sort;
import org.springframework.data.jdbc.repository.config.EnableJdbcRepositories;
import org.springframework.data.relational.core.mapping.Table;
import org.springframework.data.relational.core.sql.LockMode;
import org.springframework.data.relational.repository.Lock;
import org.springframework.data.repository.ListCrudRepository;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.core.simple.SimpleJdbcInsert;
import org.springframework.jdbc.support.GeneratedKeyHolder;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionTemplate;

/** Spring JDBC and Spring Data JDBC in an application that sets only the URL. */
@Tag("services")
final class JdbcTest {
  @EnableAutoConfiguration(
      excludeName = {
        "org.springframework.boot.hibernate.autoconfigure.HibernateJpaAutoConfiguration",
        "org.springframework.boot.data.jpa.autoconfigure.DataJpaRepositoriesAutoConfiguration",
        // The same in Boot 3.
        "org.springframework.boot.autoconfigure.orm.jpa.HibernateJpaAutoConfiguration",
        "org.springframework.boot.autoconfigure.data.jpa.JpaRepositoriesAutoConfiguration"
      })
  @EnableJdbcRepositories(considerNestedRepositories = true)
  static class Application {}

  record Line(String item, BigDecimal price) {}

  @Table
  public static class Cart {
    @Id Long id;
    @Version Integer version;
    String owner;
    Instant opened = Instant.parse("2030-05-06T07:08:09.123456Z");
    OffsetDateTime seen = opened.atZone(ZoneId.systemDefault()).toOffsetDateTime();
    LocalDateTime due = LocalDateTime.of(2030, 5, 6, 7, 8);
    LocalDate birthday = LocalDate.of(1969, 2, 28);
    UUID token = new UUID(1, 2);
    List<String> tags = List.of("a", "b");
    float[] taste = {0.1f, 2};
    List<Line> lines = List.of(new Line("tea", new BigDecimal("2.50")), new Line("jam", null));

    Cart(String owner) {
      this.owner = owner;
    }
  }

  public interface Carts extends ListCrudRepository<Cart, Long> {
    Page<Cart> findByOwnerStartingWithIgnoreCase(String start, Pageable page);

    @Lock(LockMode.PESSIMISTIC_WRITE)
    Cart findByOwner(String owner);
  }

  private static ConfigurableApplicationContext context;
  private static JdbcClient jdbc;

  @BeforeAll
  static void start(@TempDir Path directory) {
    Applications.startWithScripts(Application.class, "jdbc:lance:" + directory).close();
    context = Applications.startWithScripts(Application.class, "jdbc:lance:" + directory);
    jdbc = context.getBean(JdbcClient.class);
  }

  @AfterAll
  static void stop() {
    context.close();
    assertThat(Applications.EVICTIONS).isEmpty();
  }

  @AfterEach
  void clear() {
    jdbc.sql("DELETE FROM line; DELETE FROM cart; DELETE FROM note WHERE id > 1").update();
  }

  private static TransactionTemplate transaction(int propagation) {
    TransactionTemplate template =
        new TransactionTemplate(context.getBean(PlatformTransactionManager.class));
    template.setPropagationBehavior(propagation);
    return template;
  }

  private static void inNewTransaction(Runnable work) {
    transaction(TransactionDefinition.PROPAGATION_REQUIRES_NEW)
        .executeWithoutResult(status -> work.run());
  }

  private static void add(String body) {
    jdbc.sql("INSERT INTO note (body) VALUES (?)").param(body).update();
  }

  private static List<String> notes() {
    return jdbc.sql("SELECT body FROM note ORDER BY id").query(String.class).list();
  }

  @Test
  void theScriptsRanAtTheFirstStartOnly() {
    assertThat(notes()).containsExactly("first; of all");
  }

  @Test
  void aggregatesAreSavedFoundAndDeleted() {
    Carts carts = context.getBean(Carts.class);
    List<Cart> saved = carts.saveAll(List.of(new Cart("a_1"), new Cart("A_2"), new Cart("ab3")));
    Cart found = carts.findById(saved.get(1).id).orElseThrow();
    assertThat(found).usingRecursiveComparison().isEqualTo(saved.get(1));

    Page<Cart> page =
        carts.findByOwnerStartingWithIgnoreCase("a_", PageRequest.of(1, 1, Sort.by("id")));
    assertThat(page).extracting("owner").containsExactly("A_2");
    assertThat(page.getTotalElements()).isEqualTo(2);

    found.lines = List.of();
    found.taste = new float[] {3, 4};
    carts.save(found);
    assertThat(carts.findByOwner("A_2")).usingRecursiveComparison().isEqualTo(found);
    assertThatThrownBy(() -> carts.save(saved.get(1)))
        .isInstanceOf(OptimisticLockingFailureException.class);
    carts.deleteById(saved.get(0).id);
    assertThat(carts.count()).isEqualTo(2);
  }

  @Test
  void insertsGiveTheirKeys() {
    Number simple =
        new SimpleJdbcInsert(context.getBean(DataSource.class))
            .withTableName("note")
            .usingGeneratedKeyColumns("id")
            .executeAndReturnKey(Map.of("body", "simple"));
    GeneratedKeyHolder keys = new GeneratedKeyHolder();
    jdbc.sql("INSERT INTO note (body) VALUES (:body)").param("body", null).update(keys);
    assertThat(jdbc.sql("SELECT id FROM note WHERE id > 1 ORDER BY id").query(Integer.class).list())
        .containsExactly(simple.intValue(), keys.getKeyAs(Integer.class));
  }

  @Test
  void violationsHaveTheirExceptions() {
    assertThatThrownBy(() -> add("first; of all")).isInstanceOf(DuplicateKeyException.class);
    List<Object[]> twins = Collections.nCopies(2, new Object[] {"twin"});
    assertThatThrownBy(
            () ->
                context
                    .getBean(JdbcTemplate.class)
                    .batchUpdate("INSERT INTO note (body) VALUES (?)", twins))
        .isInstanceOf(DuplicateKeyException.class);
    assertThatThrownBy(jdbc.sql("INSERT INTO line (cart) VALUES (0)")::update)
        .isExactlyInstanceOf(DataIntegrityViolationException.class);
  }

  @Test
  void conflictsAreConcurrencyFailures() {
    assertThatThrownBy(
            () ->
                inNewTransaction(
                    () -> {
                      add("both");
                      inNewTransaction(() -> add("both"));
                    }))
        .isInstanceOf(ConcurrencyFailureException.class);
    Runnable lock = () -> jdbc.sql("SELECT id FROM note FOR UPDATE NOWAIT").query().singleColumn();
    assertThatThrownBy(
            () ->
                inNewTransaction(
                    () -> {
                      lock.run();
                      inNewTransaction(lock);
                    }))
        .isInstanceOf(CannotAcquireLockException.class);
  }

  @Test
  void aNestedTransactionRollsBackAlone() {
    inNewTransaction(
        () -> {
          add("outer");
          transaction(TransactionDefinition.PROPAGATION_NESTED)
              .executeWithoutResult(
                  status -> {
                    add("inner");
                    status.setRollbackOnly();
                  });
        });
    assertThat(notes()).containsExactly("first; of all", "outer");
  }

  @Test
  void aReadOnlyTransactionLeavesItsConnectionWritable() {
    TransactionTemplate reading = transaction(TransactionDefinition.PROPAGATION_REQUIRED);
    reading.setReadOnly(true);
    reading.setIsolationLevel(TransactionDefinition.ISOLATION_SERIALIZABLE);
    reading.setTimeout(60);
    assertThatThrownBy(() -> reading.executeWithoutResult(status -> add("refused")))
        .rootCause()
        .extracting("SQLState")
        .isEqualTo("25006");
    add("allowed");
    assertThat(reading.<List<String>>execute(status -> notes())).endsWith("allowed");
  }
}
