package io.lancejdbc.storage.natives;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import java.util.List;
import java.util.Locale;

/** An operating system and a processor, named as the folders of lance-core's libraries are. */
public record Platform(String name) {
  private static final List<String> SUPPORTED =
      List.of("linux-x86-64", "linux-aarch64", "darwin-aarch64");

  public static Platform current() {
    return of(System.getProperty("os.name"), System.getProperty("os.arch"));
  }

  public static Platform of(String osName, String osArch) {
    String system = osName.toLowerCase(Locale.ROOT).replaceFirst(" .*", "");
    String processor =
        switch (osArch) {
          case "amd64", "x86_64" -> "x86-64";
          case "arm64" -> "aarch64";
          default -> osArch;
        };
    return new Platform((system.equals("mac") ? "darwin" : system) + "-" + processor);
  }

  public QueryException missingLibrary() {
    return SqlState.NOT_SUPPORTED.error(
        SUPPORTED.contains(name)
            ? "This jar holds no Lance library for "
                + name
                + ". Build it on this platform, or with -Pall-platforms."
            : "Lance has no native library for "
                + name
                + ". It runs on "
                + String.join(", ", SUPPORTED)
                + ".");
  }
}
