package io.lancejdbc.logic;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs a sample of SQLite's sqllogictest corpus. {@code SQL_LOGIC=all} runs the full sample, and
 * {@code SQL_LOGIC=select4,index/in} those of its scripts whose names start so.
 */
@Tag("slow")
class SqlLogicTest {
  private static final String CHOICE = System.getenv("SQL_LOGIC");
  private static final int WHOLE = Integer.MAX_VALUE;
  private static final int FULL_RUN_ONLY = 0;
  private static final Tally TOTAL = new Tally();

  /**
   * The first queries of a script.
   *
   * @param quickStep the quick run takes one query in so many; the index scripts repeat each on
   *     five tables, so it is no multiple of five
   */
  record Part(String script, int queries, int quickStep) {
    boolean isChosen() {
      return CHOICE == null
          ? quickStep != FULL_RUN_ONLY
          : CHOICE.equals("all") || Arrays.stream(CHOICE.split(",")).anyMatch(script::startsWith);
    }

    @Override
    public String toString() {
      return script;
    }
  }

  static Stream<Part> parts() {
    Stream<Part> evidence =
        Stream.of(
                "in1",
                "in2",
                "slt_lang_aggfunc",
                "slt_lang_createtrigger",
                "slt_lang_createview",
                "slt_lang_dropindex",
                "slt_lang_droptable",
                "slt_lang_droptrigger",
                "slt_lang_dropview",
                "slt_lang_reindex",
                "slt_lang_replace",
                "slt_lang_update")
            .map(name -> new Part("evidence/" + name, WHOLE, 1));
    Stream<Part> generated =
        Stream.of(
            new Part("select1", WHOLE, 3),
            new Part("select2", WHOLE, 3),
            new Part("select3", WHOLE, 7),
            new Part("select4", WHOLE, 17),
            new Part("select5", WHOLE, 13),
            new Part("random/expr/slt_good_1", WHOLE, 3),
            new Part("random/expr/slt_good_60", WHOLE, FULL_RUN_ONLY),
            new Part("random/expr/slt_good_110", WHOLE, FULL_RUN_ONLY),
            new Part("random/aggregates/slt_good_0", WHOLE, 7),
            new Part("random/aggregates/slt_good_70", WHOLE, FULL_RUN_ONLY),
            new Part("random/groupby/slt_good_8", WHOLE, 7),
            new Part("random/select/slt_good_1", WHOLE, 7),
            new Part("random/select/slt_good_120", WHOLE, FULL_RUN_ONLY),
            new Part("index/between/10/slt_good_0", 1000, 7),
            new Part("index/between/1000/slt_good_0", 500, FULL_RUN_ONLY),
            new Part("index/commute/100/slt_good_0", 2000, 13),
            new Part("index/delete/10/slt_good_0", 40, 1),
            new Part("index/delete/100/slt_good_0", 100, FULL_RUN_ONLY),
            new Part("index/in/10/slt_good_0", 1000, 7),
            new Part("index/orderby/10/slt_good_0", 2000, 13),
            new Part("index/orderby_nosort/100/slt_good_0", 2000, 13),
            new Part("index/random/10/slt_good_0", 3000, 7),
            new Part("index/view/100/slt_good_0", 1000, 7));
    return Stream.concat(evidence, generated).filter(Part::isChosen);
  }

  @ParameterizedTest
  @MethodSource("parts")
  void answersAsTheCorpusExpects(Part part, @TempDir Path catalog)
      throws IOException, SQLException {
    Script script = Script.read(part.script() + ".test", part.queries());
    Tally tally;
    try (Connection connection = Sql.connect(catalog)) {
      tally = ScriptRun.run(script, CHOICE == null ? part.quickStep() : 1, connection);
    }
    TOTAL.add(tally);
    if (CHOICE != null) {
      System.out.println(part + ": " + tally);
      tally.faults.forEach(System.out::println);
    }
    assertThat(tally.faults).isEmpty();
  }

  @AfterAll
  static void answersNearlyAll() {
    System.out.println("sqllogictest: " + TOTAL);
    if (CHOICE == null || CHOICE.equals("all")) {
      assertThat(TOTAL.answered).isGreaterThan((int) (0.995 * TOTAL.asked));
    }
  }
}
