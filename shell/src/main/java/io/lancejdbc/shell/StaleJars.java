package io.lancejdbc.shell;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Tells {@code lance-sql.cmd} whether to build, since a batch file cannot compare the times of
 * files. The arguments are the project's root and then those of the shell.
 */
final class StaleJars {
  private static final int BUILD = 1;
  private static final int BUILD_WITH_HIVE = 2;

  private StaleJars() {}

  public static void main(String[] args) throws IOException {
    Path root = Path.of(args[0]);
    Path hiveJar = root.resolve("target/lance-jdbc-hive.jar");
    boolean hive =
        Files.exists(hiveJar)
            || Arrays.stream(args).anyMatch(arg -> arg.startsWith("jdbc:lance:hive:"));
    List<Path> sources =
        new ArrayList<>(List.of(root.resolve("pom.xml"), root.resolve("META-INF")));
    for (Path parent : List.of(root, root.resolve("integrations"))) {
      if (Files.isDirectory(parent)) {
        try (Stream<Path> modules = Files.list(parent)) {
          modules.forEach(module -> sources.addAll(sourcesOf(module)));
        }
      }
    }
    if (isStale(root.resolve("target/lance-jdbc-standalone.jar"), sources)
        || (hive && isStale(hiveJar, sourcesOf(root.resolve("lakehouse/hive"))))) {
      System.exit(hive ? BUILD_WITH_HIVE : BUILD);
    }
  }

  private static List<Path> sourcesOf(Path module) {
    return Stream.of("pom.xml", "src/main", "src/build").map(module::resolve).toList();
  }

  private static boolean isStale(Path jar, List<Path> sources) throws IOException {
    if (!Files.exists(jar)) {
      return true;
    }
    var built = Files.getLastModifiedTime(jar);
    for (Path source : sources) {
      if (Files.exists(source)) {
        try (Stream<Path> newer =
            Files.find(
                source,
                Integer.MAX_VALUE,
                (file, found) -> found.lastModifiedTime().compareTo(built) > 0)) {
          if (newer.findAny().isPresent()) {
            return true;
          }
        }
      }
    }
    return false;
  }
}
