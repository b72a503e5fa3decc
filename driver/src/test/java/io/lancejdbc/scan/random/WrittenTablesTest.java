package io.lancejdbc.scan.random;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLFeatureNotSupportedException;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.function.ThrowingConsumer;
import org.junit.jupiter.api.io.TempDir;

/**
 * What the driver wrote is read back as it was given. The system properties {@code tables.first}
 * and {@code tables.count} choose other seeds.
 */
final class WrittenTablesTest {
  @TempDir Path directory;

  @TestFactory
  Stream<DynamicTest> theDriverReadsItBack() {
    return tests(
        12,
        table -> {
          try (Connection connection = Sql.connect(directory, "threads=2")) {
            new ReadBack(connection, table).check(List.copyOf(table.columns().keySet()));
          }
        });
  }

  @TestFactory
  @Tag("services")
  Stream<DynamicTest> lanceDbReadsItBack(@TempDir Path batches) throws IOException {
    LanceDbReader reader = new LanceDbReader(directory, batches);
    return tests(
            80,
            table -> {
              for (Field column : table.columns().keySet()) {
                // Lance 13 cannot read those, whoever wrote them.
                if (!has(column, WrittenTablesTest::isFixedListOfStructs)) {
                  reader.check(table, column);
                }
              }
            })
        .onClose(reader::close);
  }

  private Stream<DynamicTest> tests(int count, ThrowingConsumer<RandomTable> readBack) {
    int first = Integer.getInteger("tables.first", 1);
    return IntStream.range(first, first + Integer.getInteger("tables.count", count))
        .mapToObj(seed -> new RandomTable(seed, false))
        .filter(table -> !table.name.startsWith("lancedb20"))
        .map(table -> DynamicTest.dynamicTest(table.name, () -> check(table, readBack)));
  }

  private void check(RandomTable table, ThrowingConsumer<RandomTable> readBack) throws Throwable {
    DriverWriter writer = new DriverWriter(directory);
    if (table.fragments().get(0).schema().getFields().stream()
        .anyMatch(column -> has(column, WrittenTablesTest::isUnreadable))) {
      assertThatThrownBy(() -> table.write(writer))
          .hasCauseInstanceOf(SQLFeatureNotSupportedException.class);
    } else {
      table.write(writer);
      readBack.accept(table);
    }
  }

  /** Lance has no levels for a list within a fixed-size list of structs. */
  private static boolean isUnreadable(Field field) {
    return isFixedListOfStructs(field)
        && has(
            field,
            part ->
                switch (part.getType().getTypeID()) {
                  case List, LargeList, Map -> true;
                  default -> false;
                });
  }

  private static boolean isFixedListOfStructs(Field field) {
    return field.getType() instanceof ArrowType.FixedSizeList
        && field.getChildren().get(0).getType() instanceof ArrowType.Struct;
  }

  private static boolean has(Field field, Predicate<Field> test) {
    return test.test(field) || field.getChildren().stream().anyMatch(child -> has(child, test));
  }
}
