package io.lancejdbc.spring;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.LanceDataSource;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Options;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.apache.ibatis.mapping.Environment;
import org.apache.ibatis.session.Configuration;
import org.apache.ibatis.session.ExecutorType;
import org.apache.ibatis.session.SqlSession;
import org.apache.ibatis.session.SqlSessionFactory;
import org.apache.ibatis.session.SqlSessionFactoryBuilder;
import org.apache.ibatis.transaction.jdbc.JdbcTransactionFactory;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** MyBatis, which needs nothing but the driver. */
@Tag("services")
final class MyBatisTest {
  static final class Note {
    Long id;
    String body;
    Instant written;
    LocalDate due;
  }

  interface Notes {
    @Update(
        "CREATE TABLE note (body VARCHAR, written TIMESTAMPTZ, due DATE, id BIGSERIAL PRIMARY KEY)")
    void create();

    @Insert("INSERT INTO note (body, written, due) VALUES (#{body}, #{written}, #{due})")
    @Options(useGeneratedKeys = true, keyProperty = "id")
    void add(Note note);

    @Insert(
        """
        <script>INSERT INTO note (body, written, due) VALUES
        <foreach collection="list" item="n" separator=",">(#{n.body}, #{n.written}, #{n.due})</foreach>
        </script>\
        """)
    @Options(useGeneratedKeys = true, keyProperty = "id", keyColumn = "id")
    void addAll(List<Note> notes);

    @Select("SELECT * FROM note ORDER BY id")
    List<Note> all();
  }

  private static Note note(int number) {
    Note note = new Note();
    note.body = "note " + number;
    if (number % 2 == 0) {
      note.written = Instant.ofEpochSecond(number);
      note.due = LocalDate.ofEpochDay(number);
    }
    return note;
  }

  @ParameterizedTest
  @EnumSource
  void eachRowGetsItsKey(ExecutorType executor, @TempDir Path directory) {
    LanceDataSource source = new LanceDataSource();
    source.setUrl("jdbc:lance:" + directory);
    Configuration configuration =
        new Configuration(new Environment("test", new JdbcTransactionFactory(), source));
    configuration.addMapper(Notes.class);
    SqlSessionFactory factory = new SqlSessionFactoryBuilder().build(configuration);
    try (SqlSession session = factory.openSession(true)) {
      session.getMapper(Notes.class).create();
    }
    List<Note> notes = IntStream.range(0, 6).mapToObj(MyBatisTest::note).toList();
    try (SqlSession session = factory.openSession(executor)) {
      notes.subList(0, 3).forEach(session.getMapper(Notes.class)::add);
      session.commit();
    }
    try (SqlSession session = factory.openSession()) {
      Notes mapper = session.getMapper(Notes.class);
      mapper.addAll(notes.subList(3, 6));
      assertThat(notes).extracting("id").containsExactly(1L, 2L, 3L, 4L, 5L, 6L);
      assertThat(mapper.all()).usingRecursiveComparison().isEqualTo(notes);
    }
  }
}
