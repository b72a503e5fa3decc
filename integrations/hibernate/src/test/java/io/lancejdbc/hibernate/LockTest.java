package io.lancejdbc.hibernate;

import static jakarta.persistence.LockModeType.OPTIMISTIC;
import static jakarta.persistence.LockModeType.OPTIMISTIC_FORCE_INCREMENT;
import static jakarta.persistence.LockModeType.PESSIMISTIC_FORCE_INCREMENT;
import static jakarta.persistence.LockModeType.PESSIMISTIC_READ;
import static jakarta.persistence.LockModeType.PESSIMISTIC_WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Inheritance;
import jakarta.persistence.InheritanceType;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OptimisticLockException;
import jakarta.persistence.PersistenceException;
import jakarta.persistence.Timeout;
import jakarta.persistence.Version;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.hibernate.Timeouts;
import org.hibernate.exception.LockTimeoutException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Versions, and optimistic and pessimistic locks. */
final class LockTest extends HibernateTestBase {
  @Entity(name = "Account")
  static class Account {
    @Id long id;
    @Version int version;
    int balance;
    @ManyToOne Branch branch;
  }

  @Entity(name = "Branch")
  @Inheritance(strategy = InheritanceType.JOINED)
  static class Branch {
    @Id long id;
  }

  @Entity(name = "Kiosk")
  static class Kiosk extends Branch {}

  @Entity(name = "Card")
  @Inheritance(strategy = InheritanceType.TABLE_PER_CLASS)
  static class Card {
    @Id long id;
  }

  @Entity(name = "GoldCard")
  static class GoldCard extends Card {}

  LockTest() {
    super(Account.class, Branch.class, Kiosk.class, Card.class, GoldCard.class);
  }

  @BeforeEach
  void fill() {
    factory.getSchemaManager().truncate();
    change("insert Account (id, balance) values (1, 10), (2, 20)");
  }

  private void deposit() {
    factory.inTransaction(session -> session.find(Account.class, 1L).balance++);
  }

  @Test
  void aStaleEntityIsRefused() {
    Account stale = find(Account.class, 1L);
    deposit();
    assertThatThrownBy(() -> factory.inTransaction(session -> session.merge(stale)))
        .isInstanceOf(OptimisticLockException.class);
    assertThatThrownBy(() -> factory.inStatelessTransaction(session -> session.update(stale)))
        .isInstanceOf(PersistenceException.class)
        .hasMessageContaining("Account");
    assertThat(find(Account.class, 1L).version).isEqualTo(1);
  }

  @Test
  void ofTwoOverlappingChangesTheSecondFails() {
    assertThatThrownBy(
            () ->
                factory.inTransaction(
                    session -> {
                      session.find(Account.class, 1L).balance = 0;
                      deposit();
                    }))
        .rootCause()
        .extracting("SQLState")
        .isEqualTo("40001");
    assertThat(find(Account.class, 1L).balance).isEqualTo(11);
  }

  @Test
  void anOptimisticLockNoticesAChange() {
    assertThatThrownBy(
            () ->
                factory.inTransaction(
                    session -> {
                      session.find(Account.class, 1L, OPTIMISTIC);
                      session.find(Account.class, 2L).balance = 0;
                      deposit();
                    }))
        .isInstanceOf(PersistenceException.class);
    assertThat(find(Account.class, 2L).balance).isEqualTo(20);
  }

  @Test
  void aVersionIsRaisedOnRequest() {
    factory.inTransaction(session -> session.find(Account.class, 1L, OPTIMISTIC_FORCE_INCREMENT));
    factory.inTransaction(session -> session.find(Account.class, 1L, PESSIMISTIC_FORCE_INCREMENT));
    assertThat(find(Account.class, 1L).version).isEqualTo(2);
  }

  @Test
  void lockedChangesTakeTurns() {
    Runnable deposits =
        () -> {
          for (int i = 0; i < 5; i++) {
            factory.inTransaction(
                session -> session.find(Account.class, 1L, PESSIMISTIC_WRITE).balance++);
          }
        };
    Stream.generate(() -> CompletableFuture.runAsync(deposits, task -> new Thread(task).start()))
        .limit(3)
        .toList()
        .forEach(CompletableFuture::join);
    assertThat(find(Account.class, 1L).balance).isEqualTo(25);
  }

  @Test
  void aLockedRowIsRefusedOrSkipped() {
    factory.inTransaction(
        holder -> {
          holder.lock(holder.find(Account.class, 1L), PESSIMISTIC_WRITE);
          for (int milliseconds : new int[] {0, 20}) {
            assertThatThrownBy(
                    () ->
                        factory.inTransaction(
                            other ->
                                other.find(
                                    Account.class, 1L, PESSIMISTIC_READ, Timeout.ms(milliseconds))))
                .isInstanceOf(LockTimeoutException.class);
          }
          factory.inTransaction(
              other ->
                  assertThat(
                          other
                              .createQuery("from Account order by id", Account.class)
                              .setLockMode(PESSIMISTIC_WRITE)
                              .setHint(
                                  "jakarta.persistence.lock.timeout", Timeouts.SKIP_LOCKED_MILLI)
                              .setMaxResults(1)
                              .getSingleResult()
                              .id)
                      .isEqualTo(2));
        });
  }

  @Test
  void outerJoinsAndDistinctRowsCanBeLocked() {
    persist(new Kiosk(), new GoldCard());
    factory.inTransaction(
        session -> {
          assertThat(session.find(Branch.class, 0L, PESSIMISTIC_WRITE)).isInstanceOf(Kiosk.class);
          assertThat(session.find(Card.class, 0L, PESSIMISTIC_WRITE)).isInstanceOf(GoldCard.class);
          for (String hql :
              List.of(
                  "from Account a left join fetch a.branch", "select distinct a from Account a")) {
            assertThat(
                    session.createQuery(hql, Account.class).setLockMode(PESSIMISTIC_WRITE).list())
                .hasSize(2);
          }
        });
  }
}
