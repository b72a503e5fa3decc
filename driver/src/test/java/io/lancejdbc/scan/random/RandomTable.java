package io.lancejdbc.scan.random;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;

/** The table of a seed: how it is written, and what it then holds. The ids count its rows. */
final class RandomTable {
  private static final List<String> VERSIONS = List.of("2.0", "2.1", "2.2", "2.2");
  private static final Field ID = Field.notNullable("id", new ArrowType.Int(32, true));
  private static final Field TWICE = Field.nullable("twice", new ArrowType.Int(64, true));

  final String name;
  private final Limits limits;
  private final List<Input> fragments = new ArrayList<>();
  private final Map<Field, List<Object>> columns = new LinkedHashMap<>();
  private final boolean stableRowIds;
  private final boolean indexed;
  private final boolean widened;
  private final String dropped;
  private final int deletedOneIn;
  private final int deletedFrom;
  private final int deletedTo;
  private int rows;

  /** Makes the values of a column in a fragment, without a field if one is missing. */
  private record Source(Field column, RandomColumn maker, StructField missing) {}

  RandomTable(int seed, boolean sdk) {
    Dice dice = new Dice(2L * seed + (sdk ? 0 : 1));
    limits = new Limits(sdk, VERSIONS.get(seed % VERSIONS.size()));
    name = (sdk ? "sdk" : "lancedb") + limits.version().replace(".", "") + "_" + seed;
    int planned =
        dice.oneIn(25) ? 70_000 : dice.any(1, 9, 40, 300, 300, 1025, 1025, 2500, 4097, 9000);
    int width = planned > 9000 ? 2 : 6;
    RandomSchema schema = new RandomSchema(dice.fork(), limits);
    List<Source> sources = new ArrayList<>();
    for (int i = 0; i < width; i++) {
      int turn = seed / VERSIONS.size() * width + i;
      String setting = RandomSchema.SETTINGS.get(turn % RandomSchema.SETTINGS.size());
      Field field = schema.column("c" + i, setting, dice.any(0, 0, 1, 1, 2, 3, 4));
      sources.add(
          new Source(
              field, new RandomColumn(field, List.of(), dice.fork(), planned, limits), null));
      columns.put(field, new ArrayList<>());
    }
    addFragment(sources, planned, dice);
    for (int more = dice.any(0, 0, 1, 2); more > 0; more--) {
      int count = 1 + dice.below(Math.min(planned, 1500));
      addFragment(withGaps(sources, count, dice), count, dice);
    }
    stableRowIds = dice.oneIn(3);
    indexed = dice.oneIn(3);
    widened = dice.oneIn(3);
    dropped = dice.oneIn(3) ? drop(dice.any(sources).column, dice) : null;
    deletedOneIn = dice.any(0, 0, 0, 2, 7, 1000);
    deletedFrom = dice.below(rows);
    deletedTo = deletedFrom + (dice.oneIn(4) ? dice.below(rows) : 0);

    if (widened) {
      columns.put(TWICE, RandomColumn.list(rows, id -> BigDecimal.valueOf(2L * id)));
    }
  }

  /** Leaves out some columns, and some fields of structs. */
  private List<Source> withGaps(List<Source> sources, int count, Dice dice) {
    List<Source> present = new ArrayList<>();
    for (Source source : sources) {
      StructField missing = StructField.pick(source.column, dice);
      if (missing != null && limits.mayBeMissing(missing.field()) && dice.oneIn(2)) {
        RandomColumn others =
            new RandomColumn(missing.columnWithout(), List.of(), dice.fork(), count, limits);
        present.add(new Source(source.column, others, missing));
      } else if (!limits.mayBeMissing(source.column) || !dice.oneIn(4)) {
        present.add(source);
      }
    }
    return present;
  }

  /** Forgets a column or one of its fields, and returns the path to it. */
  private String drop(Field column, Dice dice) {
    List<Object> values = columns.remove(column);
    StructField part = StructField.pick(column, dice);
    if (part == null) {
      return column.getName();
    }
    columns.put(part.columnWithout(), part.removeFrom(values));
    return column.getName() + "." + part.field().getName();
  }

  private void addFragment(List<Source> sources, int count, Dice dice) {
    List<Field> fields = new ArrayList<>(List.of(ID));
    Map<Long, InputBatch> dictionaries = new TreeMap<>();
    for (Source source : sources) {
      fields.add(source.maker.field);
      source.maker.addDictionaries(dictionaries);
    }
    List<InputBatch> batches = new ArrayList<>();
    int end = rows + count;
    // With the less padding, a column with more buffers ends its pages sooner than the others.
    int padding = dice.any(0, 3 << 20, 3 << 20, 8 << 20);
    for (int left = fragments.isEmpty() ? dice.any(1, 2, 3, 4) : 1; rows < end; left--) {
      int size = left == 1 ? end - rows : 1 + dice.below(end - rows);
      InputBatch batch = new InputBatch(size);
      batch.addArray(size, RandomColumn.bits(size, at -> true));
      batch.addValues(
          ID.getType(),
          RandomColumn.list(size, at -> Leaves.littleEndian(BigInteger.valueOf(rows + at), 4)));
      for (Source source : sources) {
        List<Object> values = source.maker.next(size, batch);
        columns
            .get(source.column)
            .addAll(source.missing == null ? values : source.missing.addNullsTo(values));
      }
      rows += size;
      batch.pad(rows < end ? padding : 0);
      batches.add(batch);
    }
    columns
        .values()
        .forEach(values -> values.addAll(Collections.nCopies(rows - values.size(), null)));
    fragments.add(new Input(new Schema(fields), dictionaries, batches));
  }

  void write(TableWriter writer) throws IOException {
    writer.create(name, fragments.get(0), limits.version(), stableRowIds);
    if (indexed) {
      writer.index(name, ID.getName());
    }
    for (Input fragment : fragments.subList(1, fragments.size())) {
      writer.append(name, fragment);
    }
    if (widened) {
      writer.addColumn(name, TWICE.getName(), "CAST(id AS BIGINT) * 2");
    }
    if (dropped != null) {
      writer.dropColumn(name, dropped);
    }
    if (deletedOneIn > 0) {
      writer.delete(name, "id % " + deletedOneIn + " = 1");
    }
    if (deletedTo > deletedFrom) {
      writer.delete(name, "id >= " + deletedFrom + " AND id < " + deletedTo);
    }
  }

  /** Returns the ids of the rows that are not deleted. */
  List<Integer> ids() {
    return IntStream.range(0, rows)
        .filter(id -> deletedOneIn == 0 || id % deletedOneIn != 1)
        .filter(id -> id < deletedFrom || id >= deletedTo)
        .boxed()
        .toList();
  }

  /** Returns each column's values by id. */
  Map<Field, List<Object>> columns() {
    return columns;
  }

  List<Input> fragments() {
    return fragments;
  }
}
