package io.lancejdbc.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.dao.ConcurrencyFailureException;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.BadSqlGrammarException;
import org.springframework.jdbc.core.DataClassRowMapper;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.core.simple.SimpleJdbcInsert;
import org.springframework.jdbc.support.GeneratedKeyHolder;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.jdbc.support.KeyHolder;
import org.springframework.jdbc.support.rowset.SqlRowSet;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionTemplate;

class SpringTest {
  private final HikariDataSource pool = new HikariDataSource();
  private final JdbcTemplate jdbc = new JdbcTemplate(pool);
  private final JdbcTransactionManager manager = new JdbcTransactionManager(pool);
  private final TransactionTemplate transaction = new TransactionTemplate(manager);

  @BeforeEach
  void createAndBatch(@TempDir Path folder) {
    pool.setJdbcUrl(Item.url(folder));
    pool.setMaximumPoolSize(2);
    jdbc.execute(Item.CREATE);
    assertThat(jdbc.batchUpdate(Item.INSERT, Item.ALL.stream().map(Item::values).toList()))
        .containsExactly(1, 1, 1);
  }

  @AfterEach
  void closePool() {
    pool.close();
  }

  @Test
  void queriesWithVectorsAndTimes() {
    assertThat(
            jdbc.query(Item.NEAREST, new DataClassRowMapper<>(Item.class), Item.KETTLE.embedding()))
        .containsExactly(Item.KETTLE, Item.UNKNOWN);
    assertThat(
            JdbcClient.create(jdbc)
                .sql(
                    "SELECT embedding FROM items WHERE id IN (:ids) AND sold > :sold AND (:name IS"
                        + " NULL OR name = :name)")
                .param("ids", List.of(1, 3))
                .param("sold", Item.KETTLE.sold().toInstant())
                .param("name", null)
                .query((rows, number) -> rows.getObject(1, float[].class))
                .single())
        .isEqualTo(Item.TENT.embedding());
  }

  @Test
  void readsIntoARowSet() {
    SqlRowSet rows = jdbc.queryForRowSet("SELECT * FROM items WHERE id = 1");

    assertThat(rows.next()).isTrue();
    assertThat(rows.getString("name")).isEqualTo("Kettle");
    assertThat(rows.getTimestamp("seen").toLocalDateTime()).isEqualTo(Item.KETTLE.seen());
  }

  @Test
  void insertsByMetadata() {
    Map<String, Object> row =
        Map.of(
            "id",
            4,
            "added",
            Item.TENT.added(),
            "sold",
            Item.TENT.sold(),
            "embedding",
            new float[] {4, 4});

    assertThat(new SimpleJdbcInsert(jdbc).withTableName("items").execute(row)).isEqualTo(1);
    assertThat(jdbc.queryForObject("SELECT sold FROM items WHERE id = 4", OffsetDateTime.class))
        .isEqualTo(Item.TENT.sold());
  }

  @Test
  void aKeyHolderGetsTheOneKey() {
    jdbc.execute(
        "CREATE TABLE guest (name TEXT, token UUID DEFAULT gen_random_uuid(), id BIGSERIAL)");
    KeyHolder keys = new GeneratedKeyHolder();

    JdbcClient.create(jdbc).sql("INSERT INTO guest (name) VALUES (?)").param("Ann").update(keys);

    assertThat(keys.getKey()).isEqualTo(1L);
    assertThat(
            new SimpleJdbcInsert(jdbc)
                .withTableName("guest")
                .usingGeneratedKeyColumns("id")
                .executeAndReturnKey(Map.of("name", "Bo")))
        .isEqualTo(2L);
  }

  @Test
  void commitsAndRollsBack() {
    transaction.executeWithoutResult(status -> jdbc.update("DELETE FROM items WHERE id = ?", 2));
    assertThatThrownBy(
            () ->
                transaction.executeWithoutResult(
                    status -> {
                      jdbc.update("DELETE FROM items WHERE id = 1");
                      assertThat(ids()).containsExactly(3L);
                      jdbc.update(Item.INSERT, Item.TENT.values());
                    }))
        .isInstanceOf(DuplicateKeyException.class);

    assertThat(ids()).containsExactly(1L, 3L);
  }

  @Test
  void readOnlyTransactionLeavesItsConnectionWritable() {
    transaction.setReadOnly(true);
    transaction.setIsolationLevel(TransactionDefinition.ISOLATION_READ_COMMITTED);
    transaction.setTimeout(600);

    assertThatThrownBy(() -> transaction.execute(status -> jdbc.update("DELETE FROM items")))
        .hasMessageContaining("read-only");
    assertThat(jdbc.update("DELETE FROM items")).isEqualTo(3);
  }

  @Test
  void errorsBecomeSpringsOwn() {
    TransactionTemplate rival = new TransactionTemplate(manager);
    rival.setPropagationBehavior(TransactionDefinition.PROPAGATION_REQUIRES_NEW);
    String update = "UPDATE items SET price = price + 1 WHERE id = 1";

    assertThatThrownBy(() -> jdbc.execute("SELECT nope FROM items"))
        .isInstanceOf(BadSqlGrammarException.class);
    assertThatThrownBy(
            () ->
                transaction.executeWithoutResult(
                    status -> {
                      jdbc.update(update);
                      rival.execute(inner -> jdbc.update(update));
                    }))
        .isInstanceOf(ConcurrencyFailureException.class);
  }

  private List<Long> ids() {
    return jdbc.queryForList("SELECT id FROM items ORDER BY id", Long.class);
  }
}
