package io.lancejdbc.packaging;

import static io.lancejdbc.packaging.Launch.JAR;
import static io.lancejdbc.packaging.Launch.SHOP;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class StandaloneJarIT {
  private static final Path THIS_JDK = Path.of(System.getProperty("java.home"));
  private static final String JOIN =
      "SELECT upper(c.name) FROM orders o JOIN customers c ON c.id = o.customer_id"
          + " WHERE o.quantity = 10";

  private static final String INDEX =
      "CREATE TABLE t AS SELECT 'made' AS s; FROM t; CREATE INDEX ON t (s)";

  /** Returns this JDK, and a JDK 25 if one is installed beside it. */
  static List<Path> jdks() throws IOException {
    List<Path> jdks = new ArrayList<>(List.of(THIS_JDK));
    for (Path home : children(THIS_JDK.getParent())) {
      Path release = home.resolve("release");
      if (Files.isReadable(release)
          && Files.readString(release).contains("JAVA_VERSION=\"25")
          && !Files.isSameFile(home, THIS_JDK)) {
        jdks.add(home);
        break;
      }
    }
    return jdks;
  }

  @ParameterizedTest
  @MethodSource("jdks")
  void exampleRunsOnTheClassPathWithoutFlags(Path jdk) throws Exception {
    Launch launch = java(jdk, "-cp", JAR.toString(), "examples/QueryShop.java");

    assertThat(launch.quietOutput().lines())
        .containsExactly(
            "Camping stove 58.90 [0.6, 0.7, 0.0, 0.1]", "Tent 249.00 [0.0, 0.9, 0.2, 0.1]");
  }

  @Test
  void retrievalExampleFindsItsPassages() throws Exception {
    Launch launch = java(THIS_JDK, "-cp", JAR.toString(), "examples/Retrieval.java");

    assertThat(launch.quietOutput().lines())
        .containsExactly(
            "Camping: Dry a wet tent before you pack it, or mould will grow.",
            "Camping: Never light a stove inside a tent.");
  }

  @ParameterizedTest
  @MethodSource("jdks")
  void childClassLoadersQuerySideBySideWithoutFlags(Path jdk) throws Exception {
    Class<?> probe = ChildLoaderProbe.class;
    Path classes = Path.of(probe.getProtectionDomain().getCodeSource().getLocation().toURI());

    Launch launch =
        java(jdk, "-cp", classes.toString(), probe.getName(), JAR.toString(), SHOP, JOIN);

    assertThat(launch.quietOutput().lines()).containsExactly("CHEN", "CHEN", "CHEN");
  }

  @Test
  void aChildClassLoaderRewritesTables(@TempDir Path catalog) throws Exception {
    Class<?> probe = ChildLoaderProbe.class;
    Path classes = Path.of(probe.getProtectionDomain().getCodeSource().getLocation().toURI());
    String sql =
        "CREATE OR REPLACE TABLE k AS SELECT 'ab' AS s; CREATE OR REPLACE TABLE k AS SELECT s || s"
            + " AS s FROM k; ALTER TABLE k ALTER COLUMN s TYPE INT USING length(s); FROM k";
    Path jdk = Path.of(System.getProperty("java.home"));

    Launch launch =
        java(
            jdk,
            "-cp",
            classes.toString(),
            probe.getName(),
            JAR.toString(),
            "jdbc:lance:" + catalog,
            sql);

    assertThat(launch.quietOutput().lines()).containsExactly("4", "4", "4");
  }

  @Test
  void plainQueryLoadsNoNativeLibraryOfTheJar() throws Exception {
    List<String> log = shell("-Xlog:library", SHOP, JOIN).quietOutput().lines().toList();

    assertThat(log).contains("CHEN");
    assertThat(log)
        .filteredOn(line -> line.contains("Loaded library /"))
        .isNotEmpty()
        .allMatch(line -> line.contains(THIS_JDK.toString()));
  }

  @Test
  void nativeLibraryIsExtractedOnce(@TempDir Path cache) throws Exception {
    shell("-Dlancejdbc.cache=" + cache, "jdbc:lance:", INDEX).quietOutput();
    Path library = children(cache).get(0);
    Files.setLastModifiedTime(library, FileTime.fromMillis(0));

    shell("-Dlancejdbc.cache=" + cache, "jdbc:lance:", INDEX).quietOutput();

    assertThat(children(cache)).containsExactly(library);
    assertThat(Files.getLastModifiedTime(library).toMillis()).isZero();
  }

  @Test
  void platformWithoutLibraryWritesAndIsNamedByWhatNeedsOne() throws Exception {
    String older = "; CREATE TABLE older WITH (file_version = '2.0') AS SELECT 1 AS n";
    Launch launch = shell("-Dos.arch=riscv64", "jdbc:lance:", INDEX + older);

    assertThat(launch.status()).isEqualTo(1);
    assertThat(launch.out()).contains("made");
    assertThat(launch.err()).contains("Error 0A000", "Lance has no native library for", "-riscv64");
  }

  @Test
  void jarHoldsNoticesAndNothingThatDisturbsItsHost() throws IOException {
    List<String> entries;
    try (JarFile jar = new JarFile(JAR.toFile())) {
      entries = jar.stream().map(JarEntry::getName).toList();
    }

    assertThat(entries)
        .contains("META-INF/LICENSE", "META-INF/NOTICE", "META-INF/THIRD-PARTY.md")
        .contains("META-INF/services/java.sql.Driver")
        .contains("arrow_cdata_jni/x86_64/arrow_cdata_jni.dll")
        .contains("org/jline/nativ/Windows/x86_64/jlinenative.dll");
    assertThat(entries)
        .filteredOn(
            name ->
                name.matches(
                    "(org/slf4j|io/netty|org/apache/spark|scala|org/duckdb|org/junit)/.*"
                        + "|(software|com/azure|reactor|com/google/(api|auth|gson)|io/grpc)/.+"
                        + "|META-INF/versions/.*reactor/.+"
                        + "|org/jline/(?!nativ/).+|META-INF/jline/.*"
                        + "|META-INF/services/org.(slf4j|jline).*|.+module-info.class"))
        .isEmpty();
    assertThat(entries)
        .filteredOn(name -> name.contains("liblance_jni"))
        .hasSize(Boolean.getBoolean("all.platforms") ? 3 : 1);
    assertThat(entries)
        .filteredOn(name -> name.contains("arrow_dataset_jni."))
        .hasSizeBetween(1, Boolean.getBoolean("all.platforms") ? 5 : 1);
  }

  private static Launch shell(String flag, String url, String sql) throws Exception {
    return java(THIS_JDK, flag, "-jar", JAR.toString(), url, "-e", sql);
  }

  private static Launch java(Path jdk, String... arguments) throws Exception {
    List<String> command = new ArrayList<>(List.of(jdk.resolve("bin/java").toString()));
    command.addAll(List.of(arguments));
    return Launch.run(command, "");
  }

  private static List<Path> children(Path folder) throws IOException {
    try (Stream<Path> children = Files.list(folder)) {
      return children.sorted().toList();
    }
  }
}
