package io.lancejdbc.hibernate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.persistence.CheckConstraint;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.ForeignKey;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.Index;
import jakarta.persistence.JoinColumn;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.Table;
import jakarta.persistence.UniqueConstraint;
import java.sql.BatchUpdateException;
import java.util.List;
import org.hibernate.exception.ConstraintViolationException;
import org.hibernate.exception.ConstraintViolationException.ConstraintKind;
import org.hibernate.exception.DataException;
import org.hibernate.tool.schema.spi.SchemaManagementException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The modes of ddl-auto through repeated starts, and the constraints that they declare. */
final class SchemaTest extends HibernateTestBase {
  @Entity(name = "Member")
  @Table(
      comment = "who is in",
      uniqueConstraints = @UniqueConstraint(name = "one_mail", columnNames = "mail"),
      check = @CheckConstraint(name = "of_age", constraint = "age >= 18"),
      indexes = {
        @Index(columnList = "age"),
        @Index(name = "by_name", columnList = "name, age desc")
      })
  static class Member {
    @Id @GeneratedValue Long id;

    @Column(length = 10, comment = "as given")
    String mail;

    @Column(nullable = false)
    String name = "Ann";

    Integer age;

    @ManyToOne
    @JoinColumn(foreignKey = @ForeignKey(name = "has_sponsor"))
    Member sponsor;
  }

  @Entity(name = "Note")
  static class Note {
    @Id @GeneratedValue Long id;

    @Column(length = 5)
    String title = "first";

    Short stars = 3;
  }

  @Entity(name = "Note")
  static class LaterNote {
    @Id @GeneratedValue Long id;

    @Column(length = 50)
    String title;

    Long stars;

    @Column(unique = true)
    String code;

    @ManyToOne Member author;
  }

  SchemaTest() {
    super(Member.class);
  }

  @BeforeEach
  void clear() {
    factory.getSchemaManager().truncate();
  }

  private long notesAfter(String mode) {
    try (var started = start(mode, List.of(Note.class))) {
      started.inTransaction(session -> session.persist(new Note()));
      return started.fromSession(
          session -> session.createQuery("from Note", Note.class).getResultCount());
    }
  }

  @Test
  void eachModeKeepsOrClearsTheRows() {
    assertThat(
            List.of(
                "create", "create", "update", "validate", "create-drop", "update", "create-drop"))
        .map(this::notesAfter)
        .containsExactly(1L, 1L, 2L, 3L, 1L, 1L, 1L);
    assertThatThrownBy(() -> notesAfter("validate"))
        .hasRootCauseInstanceOf(SchemaManagementException.class);
  }

  @Test
  void updateFollowsAChangedEntity() {
    notesAfter("create");
    List<Class<?>> later = List.of(LaterNote.class, Member.class);
    assertThatThrownBy(() -> start("validate", later))
        .hasRootCauseInstanceOf(SchemaManagementException.class);
    start("update", later).close();
    start("update", later).close();
    try (var started = start("validate", later)) {
      started.inTransaction(
          session -> {
            LaterNote note = session.createQuery("from Note", LaterNote.class).getSingleResult();
            assertThat(note.stars).isEqualTo(3);
            note.title += " and longer";
            note.stars = Long.MAX_VALUE;
          });
    }
    start("create-drop", later).close();
    factory.getSchemaManager().create(false);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          (id, name) values (1, 'a'), (1, 'b')                 | UNIQUE      | Member_pkey
          (id, name, mail) values (1, 'a', 'x'), (2, 'b', 'x') | UNIQUE      | one_mail
          (id, name, age) values (1, 'a', 17)                  | CHECK       | of_age
          (id, name, sponsor.id) values (1, 'a', 2)            | FOREIGN_KEY | has_sponsor
          (id, age) values (1, 20)                             | NOT_NULL    | name
          """)
  void aViolationHasItsKindAndName(String rows, ConstraintKind kind, String name) {
    assertThatThrownBy(() -> change("insert Member " + rows))
        .isInstanceOf(ConstraintViolationException.class)
        .extracting("kind", "constraintName")
        .containsExactly(kind, name);
  }

  @Test
  void aBatchReportsItsFailure() {
    Member[] members = {new Member(), new Member(), new Member()};
    members[0].mail = "x";
    members[2].mail = "x";
    watched.statements.clear();
    assertThatThrownBy(
            () ->
                factory.inTransaction(
                    session -> {
                      List.of(members).forEach(session::persist);
                      session.flush();
                    }))
        .isInstanceOf(ConstraintViolationException.class)
        .hasCauseInstanceOf(BatchUpdateException.class)
        .extracting("constraintName")
        .isEqualTo("one_mail");
    assertThatThrownBy(() -> change("insert Member (name, mail) values ('a', 'far too long')"))
        .isInstanceOf(DataException.class);
    assertThat(list("from Member")).isEmpty();
  }
}
