package io.lancejdbc.hibernate;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.persistence.Embeddable;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.SequenceGenerator;
import jakarta.persistence.TableGenerator;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.hibernate.SessionFactory;
import org.hibernate.annotations.ColumnDefault;
import org.hibernate.annotations.CurrentTimestamp;
import org.hibernate.annotations.Generated;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.junit.platform.commons.support.ReflectionSupport;

/** Every way in which an entity gets its id. */
final class IdTest extends HibernateTestBase {
  @Entity(name = "ByAuto")
  static class ByAuto {
    @Id @GeneratedValue Long id;
  }

  @Entity(name = "ByIdentity")
  static class ByIdentity {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    Long id;
  }

  @Entity(name = "BySequence")
  static class BySequence {
    @Id
    @GeneratedValue(strategy = GenerationType.SEQUENCE)
    @SequenceGenerator(sequenceName = "`Odd Seq`", initialValue = 100, allocationSize = 3)
    Integer id;
  }

  @Entity(name = "ByTable")
  static class ByTable {
    @Id
    @GeneratedValue(strategy = GenerationType.TABLE)
    @TableGenerator(allocationSize = 3)
    Long id;
  }

  @Entity(name = "ByUuid")
  static class ByUuid {
    @Id @GeneratedValue UUID id;
  }

  @Embeddable
  record Place(String hall, int seat) {}

  @Entity(name = "Seat")
  static class Seat {
    @EmbeddedId Place place;
    String guest;
  }

  @Entity(name = "Stamped")
  static class Stamped {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    Long id;

    @Generated
    @ColumnDefault("'new'")
    String state;

    @CurrentTimestamp Instant changed;
    String note;
  }

  IdTest() {
    super(
        ByAuto.class,
        ByIdentity.class,
        BySequence.class,
        ByTable.class,
        ByUuid.class,
        Seat.class,
        Stamped.class);
  }

  @ParameterizedTest
  @ValueSource(
      classes = {ByAuto.class, ByIdentity.class, BySequence.class, ByTable.class, ByUuid.class})
  void idsAreUniqueAcrossThreadsAndFactories(Class<?> type) throws Exception {
    try (var other = start("none", List.of(type))) {
      var inserts =
          Stream.of(factory, other, factory, other)
              .map(
                  each ->
                      CompletableFuture.supplyAsync(
                          () -> insert(each, type), task -> new Thread(task).start()))
              .toList();
      List<Object> ids = inserts.stream().flatMap(insert -> insert.join().stream()).toList();
      assertThat(list("select id from " + type.getSimpleName())).hasSize(32).hasSameElementsAs(ids);
      assertThat(find(type, ids.get(5))).isNotNull();
    }
  }

  private static List<Object> insert(SessionFactory into, Class<?> type) {
    return into.fromTransaction(
        session ->
            Stream.generate(() -> ReflectionSupport.newInstance(type))
                .limit(8)
                .map(
                    entity -> {
                      session.persist(entity);
                      return session.getIdentifier(entity);
                    })
                .toList());
  }

  @Test
  void aCompositeIdFindsItsRows() {
    for (int i = 1; i <= 3; i++) {
      Seat seat = new Seat();
      seat.place = new Place("a", i);
      seat.guest = "guest " + i;
      persist(seat);
    }
    assertThat(find(Seat.class, new Place("a", 2)).guest).isEqualTo("guest 2");
    List<Place> places = List.of(new Place("a", 3), new Place("a", 1));
    factory.inTransaction(
        session -> {
          assertThat(session.findMultiple(Seat.class, places))
              .extracting("guest")
              .containsExactly("guest 3", "guest 1");
          assertThat(
                  session
                      .createMutationQuery("delete Seat where place in :places")
                      .setParameter("places", places)
                      .executeUpdate())
              .isEqualTo(2);
        });
    assertThat(list("select count(distinct place) from Seat")).containsExactly(1L);
  }

  @Test
  void generatedValuesComeBack() {
    Stamped stamped = new Stamped();
    persist(stamped);
    assertThat(stamped.state).isEqualTo("new");
    Instant created = stamped.changed;
    assertThat(created).isBetween(Instant.now().minusSeconds(600), Instant.now().plusSeconds(1));
    stamped.note = "x";
    Instant changed = factory.fromTransaction(session -> session.merge(stamped)).changed;
    assertThat(changed).isAfter(created).isEqualTo(find(Stamped.class, stamped.id).changed);
  }

  @Test
  void aSecondStartChangesNothing() {
    checkSchemaIsStable();
  }
}
