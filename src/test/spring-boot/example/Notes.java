package example;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.jdbc.core.JdbcTemplate;

/** Runs the README's example, and then the parts of the driver that lean on other libraries. */
@SpringBootApplication
public class Notes {
  public static void main(String[] args) throws Exception {
    Class.forName("KeepNotes").getMethod("main", String[].class).invoke(null, (Object) args);
    try (var context = SpringApplication.run(Notes.class, args)) {
      JdbcTemplate jdbc = context.getBean(JdbcTemplate.class);
      jdbc.execute("CREATE SCHEMA IF NOT EXISTS old");
      jdbc.execute("COPY notes TO 'notes.parquet'");
      jdbc.execute("COPY (FROM 'notes.parquet') TO 'notes.csv'");
      jdbc.execute("COPY (FROM 'notes.csv') TO 'notes.json'");
      jdbc.execute("CREATE TABLE old.notes AS FROM 'notes.json'");
      System.out.println(jdbc.queryForObject("SELECT min(body) FROM old.notes", String.class));
    }
  }
}
