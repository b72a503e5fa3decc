package io.lancejdbc.engine.function;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class FunctionDocsTest {
  private static final Pattern CODE = Pattern.compile("`([^`\\n]+)`");

  @Test
  void everyFunctionIsDocumented() throws IOException {
    Set<String> documented = new HashSet<>();
    for (String page : List.of("functions.md", "expressions.md", "json.md")) {
      Matcher code = CODE.matcher(Files.readString(Path.of("..", "docs", page)));
      while (code.find()) {
        documented.addAll(List.of(code.group(1).toLowerCase(Locale.ROOT).split("\\W+")));
      }
    }
    assertThat(
            Functions.list().stream()
                .map(FunctionInfo::name)
                .filter(name -> !documented.contains(name)))
        .isEmpty();
  }
}
