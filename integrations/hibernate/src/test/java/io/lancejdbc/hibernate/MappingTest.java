package io.lancejdbc.hibernate;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.persistence.CascadeType;
import jakarta.persistence.Column;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Inheritance;
import jakarta.persistence.InheritanceType;
import jakarta.persistence.ManyToMany;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OneToMany;
import jakarta.persistence.OrderColumn;
import jakarta.persistence.SecondaryTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.hibernate.ScrollMode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Hierarchies, associations and collections, with the queries and bulk statements on them. */
final class MappingTest extends HibernateTestBase {
  @Entity(name = "Animal")
  @Inheritance(strategy = InheritanceType.JOINED)
  static class Animal {
    @Id @GeneratedValue Long id;
    String name;

    @ManyToOne(fetch = FetchType.LAZY)
    Keeper keeper;

    @ManyToOne(fetch = FetchType.LAZY)
    Animal mother;

    @ElementCollection Set<String> habits = new HashSet<>();
  }

  @Entity(name = "Dog")
  static class Dog extends Animal {
    int tricks;
  }

  @Entity(name = "Keeper")
  @SecondaryTable(name = "keeper_note")
  static class Keeper {
    @Id Long id;

    @Column(table = "keeper_note")
    String note;

    @OneToMany(mappedBy = "keeper", cascade = CascadeType.ALL, orphanRemoval = true)
    List<Animal> animals = new ArrayList<>();

    @ElementCollection @OrderColumn List<String> shifts = new ArrayList<>();
    @ElementCollection Map<String, Integer> scores = new HashMap<>();

    @ManyToMany(cascade = CascadeType.PERSIST)
    Set<Tool> tools = new HashSet<>();
  }

  @Entity(name = "Tool")
  static class Tool {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    Long id;
  }

  @Entity(name = "Rake")
  static class Rake extends Tool {
    Integer teeth = 12;
  }

  @Entity(name = "Payment")
  @Inheritance(strategy = InheritanceType.TABLE_PER_CLASS)
  static class Payment {
    @Id @GeneratedValue UUID id;
    int amount;
  }

  @Entity(name = "Cheque")
  static class Cheque extends Payment {
    String bank;
  }

  @Entity(name = "Feed")
  static class Feed {
    @Id long id;
    int kilos;
  }

  MappingTest() {
    super(
        Feed.class,
        Animal.class,
        Dog.class,
        Keeper.class,
        Tool.class,
        Rake.class,
        Payment.class,
        Cheque.class);
  }

  @BeforeEach
  void fill() {
    factory.getSchemaManager().truncate();
    Keeper keeper = new Keeper();
    keeper.id = 1L;
    keeper.shifts.addAll(List.of("early", "late", "night"));
    keeper.scores.put("speed", 3);
    keeper.tools.addAll(List.of(new Tool(), new Rake()));
    for (int i = 0; i < 6; i++) {
      Animal animal = i % 2 == 0 ? new Animal() : new Dog();
      animal.name = "a" + i;
      animal.keeper = keeper;
      animal.mother = i == 2 || i == 4 ? keeper.animals.get(i - 2) : null;
      animal.habits.add("sleeps");
      keeper.animals.add(animal);
    }
    persist(keeper);
  }

  @Test
  void collectionsFollowTheirChanges() {
    factory.inTransaction(
        session -> {
          Keeper keeper = session.find(Keeper.class, 1L);
          keeper.shifts.remove(0);
          keeper.scores.put("speed", 4);
          keeper.tools.removeIf(tool -> !(tool instanceof Rake));
          keeper.animals.removeIf(animal -> animal.name.equals("a5"));
          keeper.note = "kind";
        });
    factory.inTransaction(
        session -> {
          Keeper keeper = session.find(Keeper.class, 1L);
          assertThat(keeper.shifts).containsExactly("late", "night");
          assertThat(keeper.scores).isEqualTo(Map.of("speed", 4));
          assertThat(keeper.tools).singleElement().isInstanceOf(Rake.class);
          assertThat(keeper.animals).hasSize(5);
          assertThat(keeper.note).isEqualTo("kind");
          keeper.note = null;
        });
    assertThat(find(Keeper.class, 1L).note).isNull();
    change("update Animal set mother = null");
    factory.inTransaction(session -> session.remove(session.find(Keeper.class, 1L)));
    assertThat(list("from Animal")).isEmpty();
  }

  @Test
  void bulkStatementsSpanAJoinedHierarchyAndRollBack() {
    factory.inTransaction(
        session -> {
          assertThat(
                  session
                      .createMutationQuery(
                          "update Dog set tricks = 2, name = upper(name) where name > 'a1'")
                      .executeUpdate())
              .isEqualTo(2);
          assertThat(session.createMutationQuery("delete Dog where tricks = 0").executeUpdate())
              .isEqualTo(1);
          assertThat(
                  session
                      .createMutationQuery(
                          "insert Dog (name, tricks) select name || '+', tricks + 1 from Dog")
                      .executeUpdate())
              .isEqualTo(2);
          assertThat(
                  session
                      .createMutationQuery("update Dog set tricks = 9 where name = 'A3+'")
                      .executeUpdate())
              .isEqualTo(1);
        });
    assertThat(list("select name || ' ' || str(tricks) from Dog order by name"))
        .containsExactly("A3 2", "A3+ 9", "A5 2", "A5+ 3");
    factory.inSession(
        session -> {
          session.beginTransaction();
          assertThat(session.createMutationQuery("delete Animal").executeUpdate()).isEqualTo(7);
          session.getTransaction().rollback();
        });
    assertThat(list("from Animal")).hasSize(7);
  }

  @Test
  void bulkStatementsTakeJoinsAndConflicts() {
    assertThat(change("update Keeper set note = 'x' where size(animals) = 6")).isEqualTo(1);
    assertThat(change("update Dog d set d.tricks = 1 where d.keeper.note = 'x'")).isEqualTo(3);
    assertThat(change("insert Feed (id, kilos) values (1, 5)")).isEqualTo(1);
    assertThat(
            change(
                "insert Feed (id, kilos) values (1, 1) on conflict (id) do update set kilos ="
                    + " excluded.kilos"))
        .isEqualTo(1);
    assertThat(change("insert Feed (id, kilos) values (1, 2) on conflict do nothing")).isZero();
    assertThat(list("select kilos from Feed")).containsExactly(1);
  }

  @Test
  void aTableForEachClassIsOneHierarchy() {
    persist(new Payment(), new Cheque());
    assertThat(change("update Payment set amount = amount + 5")).isEqualTo(2);
    assertThat(list("select sum(amount) from Payment")).containsExactly(10L);
    assertThat(change("delete Payment p where type(p) = Cheque")).isEqualTo(1);
    assertThat(list("from Payment")).singleElement().isExactlyInstanceOf(Payment.class);
  }

  @Test
  void queriesJoinGroupAndRecurse() {
    assertThat(
            list(
                "select distinct k from Keeper k left join fetch k.animals left join fetch"
                    + " k.tools"))
        .hasSize(1);
    assertThat(list("select a, count(h) from Animal a join a.habits h group by a")).hasSize(6);
    assertThat(
            list(
                "select a.name from Animal a where treat(a as Dog).tricks = 0 and 'sleeps' member"
                    + " of a.habits"))
        .hasSize(3);
    assertThat(list("select k.shifts[1] from Keeper k where maxindex(k.shifts) = 2"))
        .containsExactly("late");
    assertThat(
            list(
                "select l.n from Keeper k join lateral (select a.name n from k.animals a order by"
                    + " a.name desc limit 1) l"))
        .containsExactly("a5");
    assertThat(
            list(
                "select a.name from Animal a left join a.mother m order by m.name desc nulls first,"
                    + " a.name limit 1 offset 3"))
        .containsExactly("a5");
    assertThat(list("select name from Animal except select name from Dog"))
        .containsOnly("a0", "a2", "a4");
    String line =
        """
        with line as (
          select a.id id, a.name name from Animal a where a.name = 'a0'
          union all select a.id id, a.name name from line l join Animal a on a.mother.id = l.id)
        %s select l.name from line l order by %s
        """;
    assertThat(list(line.formatted("", "1"))).containsExactly("a0", "a2", "a4");
    assertThat(
            list(line.formatted("search depth first by id set place cycle id set seen", "l.place")))
        .containsExactly("a0", "a2", "a4");
  }

  @Test
  void resultsArePagedAndScrolled() {
    factory.inTransaction(
        session -> {
          String names = "select name from Animal order by name";
          assertThat(
                  session
                      .createQuery(names, String.class)
                      .setFirstResult(2)
                      .setMaxResults(2)
                      .list())
              .containsExactly("a2", "a3");
          assertThat(
                  session
                      .createNativeQuery(names, String.class)
                      .setFirstResult(4)
                      .setMaxResults(5)
                      .list())
              .containsExactly("a4", "a5");
          assertThat(session.createQuery(names, String.class).getResultCount()).isEqualTo(6);
          try (var rows =
              session.createQuery(names, String.class).scroll(ScrollMode.SCROLL_INSENSITIVE)) {
            assertThat(rows.last()).isTrue();
            assertThat(rows.scroll(-2)).isTrue();
            assertThat(rows.get()).isEqualTo("a3");
          }
          List<Long> ids =
              session.createQuery("select id from Dog order by name desc", Long.class).list();
          assertThat(session.findMultiple(Animal.class, ids))
              .extracting("name")
              .containsExactly("a5", "a3", "a1");
        });
  }

  @Test
  void aSecondStartChangesNothing() {
    checkSchemaIsStable();
  }
}
