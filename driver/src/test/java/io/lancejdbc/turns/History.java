package io.lancejdbc.turns;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Draws changes to the table {@code t}, and knows what it must hold after them. */
final class History {
  /** Changes in different lanes touch different rows, so their order does not matter. */
  static final int LANES = 4;

  private static final int WORDS = 8;
  private static final int MAX_TAGS = 2;

  private final Random random;
  private final TreeMap<Integer, Row> rows = new TreeMap<>();
  private final TreeMap<String, List<Row>> tags = new TreeMap<>();
  private int serial;
  private int lastUpdated;

  interface Action {
    void run(Party party) throws Exception;
  }

  /** What a party does, and what that does to the model if it succeeds. */
  record Change(String name, Action action, Runnable effect) {
    Change(String name, Action action) {
      this(name, action, () -> {});
    }
  }

  History(Random random) {
    this.random = random;
  }

  Change insert(int count) {
    List<Row> added = newRows(count);
    return new Change("insert", party -> party.insert(added), () -> put(added));
  }

  /** Makes enough small commits for a fold. */
  Change trickle() {
    List<Row> added = newRows(9);
    Action action =
        party -> {
          for (Row row : added) {
            party.insert(List.of(row));
          }
        };
    return new Change("trickle", action, () -> put(added));
  }

  Change upsert(int lane) {
    List<Row> changed = new ArrayList<>(newRows(2));
    some(lane).forEach(old -> changed.add(row(old.id())));
    lastUpdated = Iterables.getLast(changed).id();
    return new Change("upsert", party -> party.upsert(changed), () -> put(changed));
  }

  Change update(int lane) {
    String word = word();
    List<Row> old = some(lane);
    return update(
        "update",
        "body",
        "'" + word + "'",
        where(old),
        old,
        row -> new Row(row.id(), row.n(), word));
  }

  Change backfill() {
    List<Row> old = List.copyOf(rows.values());
    return update(
        "backfill",
        "n",
        "n + 1",
        "id >= 0",
        old,
        row -> new Row(row.id(), row.n() + 1, row.body()));
  }

  Change delete(int lane) {
    List<Row> old = some(lane);
    return new Change(
        "delete",
        party -> party.delete(where(old)),
        () -> old.forEach(row -> rows.remove(row.id())));
  }

  Change tag() {
    if (tags.size() == MAX_TAGS) {
      String name = tags.firstKey();
      return new Change("drop a tag", party -> party.dropTag(name), () -> tags.remove(name));
    }
    String name = "tag" + serial++;
    return new Change(
        "tag", party -> party.tag(name), () -> tags.put(name, List.copyOf(rows.values())));
  }

  Change cleanUpWithoutTags() {
    Action action =
        party -> {
          for (String name : tags.keySet()) {
            party.dropTag(name);
          }
          party.cleanUp();
        };
    return new Change("drop the tags and clean up", action, tags::clear);
  }

  Change restore() {
    if (tags.isEmpty()) {
      return tag();
    }
    String name = any(tags.keySet());
    Runnable effect =
        () -> {
          rows.clear();
          put(tags.get(name));
        };
    return new Change("restore", party -> party.restore(name), effect);
  }

  /** Compares a party's scans, and its look-ups by key and in the B-tree, with the model. */
  void checkRows(Party party) throws Exception {
    assertThat(party.indexes())
        .as("indexes")
        .containsExactlyInAnyOrder("n_idx", "body_idx", "v_idx");
    assertRows(party, null, "true", rows.values());
    Row one = any(rows.values());
    assertRows(party, null, "id = " + one.id(), List.of(one));
    assertRows(
        party,
        null,
        "n BETWEEN " + one.n() + " AND " + (one.n() + 3),
        rows.values().stream()
            .filter(row -> row.n() >= one.n() && row.n() <= one.n() + 3)
            .toList());
    if (!tags.isEmpty()) {
      String tag = any(tags.keySet());
      assertRows(party, tag, "n >= 0", tags.get(tag));
    }
  }

  void checkSearches(Party party) throws Exception {
    Row one = any(rows.values());
    // The rows that were changed last are those that an index is most likely to have wrong.
    for (Row row : List.of(one, rows.getOrDefault(lastUpdated, one))) {
      assertThat(party.nearest(row)).as("the nearest row").containsExactly(row.id());
    }
    assertThat(party.withWord(one.body()).stream().sorted().toList())
        .as("the rows with " + one.body())
        .isEqualTo(
            rows.values().stream()
                .filter(row -> row.body().equals(one.body()))
                .map(Row::id)
                .toList());
  }

  private static void assertRows(Party party, String tag, String where, Collection<Row> expected)
      throws Exception {
    List<Row> found = new ArrayList<>(party.rows(tag, where));
    List<Row> missing = expected.stream().filter(row -> !found.remove(row)).toList();
    found.sort(Comparator.comparing(Row::id));
    assertThat(found)
        .as("wrong rows where %s at tag %s, in place of %s", where, tag, missing)
        .isEmpty();
    assertThat(missing).as("missing rows where %s at tag %s", where, tag).isEmpty();
  }

  private Change update(
      String name,
      String column,
      String value,
      String where,
      List<Row> old,
      UnaryOperator<Row> edit) {
    List<Row> changed = old.stream().map(edit).toList();
    return new Change(
        name,
        party -> party.update(column, value, where, changed),
        () -> old.forEach(row -> rows.computeIfPresent(row.id(), (id, now) -> edit.apply(now))));
  }

  /** Returns a few rows, among which is a recent one, since those are the ones that folds move. */
  private List<Row> some(int lane) {
    List<Row> all = rows.values().stream().filter(row -> row.id() % LANES == lane).toList();
    return List.of(all.get(all.size() - 1), any(all), any(all)).stream().distinct().toList();
  }

  private static String where(List<Row> some) {
    return "id IN (" + String.join(", ", some.stream().map(row -> "" + row.id()).toList()) + ")";
  }

  private List<Row> newRows(int count) {
    return IntStream.range(0, count).mapToObj(i -> row(serial++)).toList();
  }

  private Row row(int id) {
    return new Row(id, random.nextInt(100), word());
  }

  private String word() {
    return "w" + random.nextInt(WORDS);
  }

  private void put(List<Row> changed) {
    changed.forEach(row -> rows.put(row.id(), row));
  }

  private <T> T any(Collection<T> all) {
    return Iterables.get(all, random.nextInt(all.size()));
  }
}
