package io.lancejdbc.packaging;

import static io.lancejdbc.packaging.Launch.JAR;
import static io.lancejdbc.packaging.Launch.ROOT;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.File;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReference;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the modules in {@code src/test/modules} with the standalone jar on the module path. */
class ModulePathIT {
  private static final Path THIS_JDK = Path.of(System.getProperty("java.home"));

  @TempDir static Path modules;

  @BeforeAll
  static void compile() {
    String[] options = {
      "--release=17",
      "--module-path=" + JAR,
      "--module-source-path=" + ROOT.resolve("src/test/modules"),
      "--module=plain,columns",
      "-d",
      modules.toString()
    };
    assertThat(ToolProvider.findFirst("javac").orElseThrow().run(System.out, System.err, options))
        .isZero();
  }

  @ParameterizedTest
  @MethodSource("io.lancejdbc.packaging.StandaloneJarIT#jdks")
  void aModuleThatRequiresOnlyJdbcNeedsNoFlags(Path jdk, @TempDir Path folder) throws Exception {
    String script =
        """
        CREATE TABLE t AS SELECT 'running dogs' AS s; SELECT s FROM full_text_search('t', 's', 'run');
        CREATE INDEX ON t (s); COPY t TO 'FILE'; SELECT upper(a.s) FROM 'FILE' a JOIN t USING (s);
        SELECT left(version(), 13)
        """
            .replace("FILE", folder.resolve("t.parquet").toString());

    assertThat(run(jdk, "plain/plain.Main", "jdbc:lance:mem:m", script))
        .containsExactly("running dogs", "RUNNING DOGS", "Lance JDBC 0.");
  }

  @Test
  void aModuleThatRequiresTheDriverReadsArrow() throws Exception {
    assertThat(run(THIS_JDK, "columns/columns.Main")).containsExactly("[42]");
  }

  @Test
  void theClientsOfRemoteCatalogsFindTheirServices() throws Exception {
    Set<String> asked = ConcurrentHashMap.newKeySet();
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    List<String> buckets = List.of("amazon", "azure", "google", "rest");
    server.createContext(
        "/",
        exchange -> {
          buckets.stream()
              .filter(exchange.getRequestURI().toString()::contains)
              .forEach(asked::add);
          exchange.sendResponseHeaders(403, -1);
          exchange.close();
        });
    server.start();
    try {
      String uri = "http://127.0.0.1:" + server.getAddress().getPort();
      List<String> arguments = new ArrayList<>();
      for (String location :
          List.of(
              "s3://amazon/x?storage.aws_region=us-east-1&storage.aws_access_key_id=id"
                  + "&storage.aws_secret_access_key=key&storage.aws_endpoint=",
              "az://azure/x?storage.azure_account_name=a&storage.azure_account_key=a2V5"
                  + "&storage.azure_endpoint=",
              "gs://google/x?storage.google_storage_token=token&storage.google_base_url=")) {
        arguments.addAll(List.of("jdbc:lance:" + location + uri + "&storage.allow_http=true", ""));
      }
      arguments.addAll(List.of("jdbc:lance:" + uri + "/rest", ""));

      assertThat(run(THIS_JDK, "plain/plain.Main", arguments.toArray(String[]::new)))
          .hasSize(4)
          .allMatch(state -> state.matches("(28000|42501) .*"));
      assertThat(asked).containsExactlyInAnyOrderElementsOf(buckets);
    } finally {
      server.stop(0);
    }
  }

  @Test
  void everyThinJarHasAModuleNameAndPackagesOfItsOwn() throws IOException {
    List<ModuleDescriptor> thin;
    try (Stream<Path> jars = Files.find(ROOT, 4, (file, found) -> isThinJar(file))) {
      thin =
          ModuleFinder.compose(jars.map(ModuleFinder::of).toArray(ModuleFinder[]::new))
              .findAll()
              .stream()
              .map(ModuleReference::descriptor)
              .toList();
    }

    assertThat(thin)
        .hasSizeGreaterThanOrEqualTo(10)
        .allMatch(module -> module.name().startsWith("io.lancejdbc"));
    assertThat(thin).flatExtracting(ModuleDescriptor::packages).doesNotHaveDuplicates();
  }

  private static boolean isThinJar(Path file) {
    return file.getFileName().toString().matches("lance-jdbc(-[a-z-]+)?-[\\d.]+(-SNAPSHOT)?\\.jar")
        && file.getParent().endsWith("target")
        && Files.isDirectory(file.getParent().resolveSibling("src/main"));
  }

  private static List<String> run(Path jdk, String main, String... arguments) throws Exception {
    List<String> command = new ArrayList<>(List.of(jdk.resolve("bin/java").toString()));
    command.addAll(List.of("-p", JAR + File.pathSeparator + modules, "-m", main));
    command.addAll(List.of(arguments));
    return Launch.run(command, "").quietOutput().lines().toList();
  }
}
