package io.lancejdbc.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.jooq.impl.DSL.field;
import static org.jooq.impl.DSL.name;
import static org.jooq.impl.DSL.table;
import static org.jooq.impl.DSL.val;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import org.jooq.BatchBindStep;
import org.jooq.BindingGetResultSetContext;
import org.jooq.BindingSetStatementContext;
import org.jooq.Converter;
import org.jooq.DSLContext;
import org.jooq.DataType;
import org.jooq.Field;
import org.jooq.Records;
import org.jooq.SQLDialect;
import org.jooq.Table;
import org.jooq.exception.IntegrityConstraintViolationException;
import org.jooq.impl.AbstractBinding;
import org.jooq.impl.DSL;
import org.jooq.impl.DefaultDataType;
import org.jooq.impl.SQLDataType;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** jOOQ takes DEFAULT for a URL that it does not know. */
@ParameterizedClass
@EnumSource(names = {"DEFAULT", "POSTGRES", "DUCKDB"})
class JooqTest {
  private static final Table<?> ITEMS = table(name("items"));
  private static final Field<Long> ID = field(name("id"), SQLDataType.BIGINT);
  private static final Field<String> NAME = field(name("name"), SQLDataType.VARCHAR);
  private static final Field<BigDecimal> PRICE = field(name("price"), SQLDataType.DECIMAL(9, 2));
  private static final Field<LocalDate> ADDED = field(name("added"), SQLDataType.LOCALDATE);
  private static final Field<LocalDateTime> SEEN =
      field(name("seen"), SQLDataType.LOCALDATETIME(6));
  private static final Field<OffsetDateTime> SOLD =
      field(name("sold"), SQLDataType.OFFSETDATETIME(6));
  private static final DataType<float[]> VECTOR =
      SQLDataType.OTHER.asConvertedDataType(new VectorBinding());
  private static final Field<float[]> EMBEDDING = field(name("embedding"), VECTOR);

  @Parameter SQLDialect dialect;

  private Connection connection;
  private DSLContext sql;

  @BeforeEach
  void createAndBatch(@TempDir Path folder) throws SQLException {
    connection = DriverManager.getConnection(Item.url(folder));
    sql = DSL.using(connection, dialect);
    sql.createTable(ITEMS)
        .columns(ID, NAME, PRICE, ADDED, SEEN, SOLD)
        .column(EMBEDDING.getName(), DefaultDataType.getDefaultDataType("VECTOR(2)"))
        .primaryKey(ID)
        .execute();
    BatchBindStep batch =
        sql.batch(
            sql.insertInto(ITEMS, ID, NAME, PRICE, ADDED, SEEN, SOLD, EMBEDDING)
                .values((Long) null, null, null, null, null, null, null));
    for (Item item : Item.ALL) {
      batch.bind(
          item.id(),
          item.name(),
          item.price(),
          item.added(),
          item.seen(),
          item.sold(),
          item.embedding());
    }
    assertThat(batch.execute()).containsExactly(1, 1, 1);
  }

  @AfterEach
  void disconnect() throws SQLException {
    connection.close();
  }

  @Test
  void queriesWithVectorsAndTimes() {
    assertThat(
            sql.select(ID, NAME, PRICE, ADDED, SEEN, SOLD)
                .from(ITEMS)
                .orderBy(
                    DSL.function(
                        "l2_distance",
                        Double.class,
                        EMBEDDING,
                        val(Item.KETTLE.embedding(), EMBEDDING)))
                .limit(2)
                .fetch(Records.mapping(Item::new)))
        .containsExactly(Item.KETTLE, Item.UNKNOWN);
    assertThat(
            sql.select(EMBEDDING)
                .from(ITEMS)
                .where(
                    SOLD.gt(Item.KETTLE.sold()),
                    SEEN.eq(Item.TENT.seen()),
                    ADDED.eq(Item.TENT.added()),
                    NAME.containsIgnoreCase("EN"))
                .fetchSingle(EMBEDDING))
        .isEqualTo(Item.TENT.embedding());
  }

  @Test
  void readsPlainSqlAndMetadata() {
    assertThat(sql.fetch("SELECT * FROM items ORDER BY id").formatCSV()).contains("Kettle", "0.5");
    assertThat(DSL.using(connection).meta().getTables("items").get(0).fields()).hasSize(7);
    assertThat(sql.fetchExists(ITEMS, ID.eq(2L))).isTrue();
  }

  @Test
  void commitsAndRollsBack() {
    sql.transaction(inner -> inner.dsl().deleteFrom(ITEMS).where(ID.eq(2L)).execute());
    assertThatThrownBy(
            () ->
                sql.transaction(
                    inner -> {
                      inner.dsl().update(ITEMS).set(ID, 9L).where(ID.eq(1L)).execute();
                      inner.dsl().insertInto(ITEMS).set(ID, 3L).execute();
                    }))
        .isInstanceOf(IntegrityConstraintViolationException.class);

    assertThat(sql.select(ID).from(ITEMS).orderBy(ID).fetch(ID)).containsExactly(1L, 3L);
  }

  /** jOOQ has no vector type, and binds arrays in few dialects. */
  private static final class VectorBinding extends AbstractBinding<Object, float[]> {
    @Override
    public Converter<Object, float[]> converter() {
      return Converter.ofNullable(Object.class, float[].class, float[].class::cast, v -> v);
    }

    @Override
    public void set(BindingSetStatementContext<float[]> context) throws SQLException {
      context.statement().setObject(context.index(), context.value());
    }

    @Override
    public void get(BindingGetResultSetContext<float[]> context) throws SQLException {
      context.value(context.resultSet().getObject(context.index(), float[].class));
    }
  }
}
