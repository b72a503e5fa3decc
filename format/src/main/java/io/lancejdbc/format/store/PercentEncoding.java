package io.lancejdbc.format.store;

import com.google.common.net.PercentEscaper;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The {@code %XX} escapes of URLs. */
public final class PercentEncoding {
  private static final Pattern ESCAPES = Pattern.compile("(?:%\\p{XDigit}{2})++");
  private static final PercentEscaper PATH = new PercentEscaper("-._/", false);

  private PercentEncoding() {}

  /** Decodes as UTF-8. A plus sign and a {@code %} that begins no escape stand for themselves. */
  public static String decode(String text) {
    return ESCAPES
        .matcher(text)
        .replaceAll(
            run -> {
              byte[] bytes = HexFormat.of().parseHex(run.group().replace("%", ""));
              return Matcher.quoteReplacement(new String(bytes, StandardCharsets.UTF_8));
            });
  }

  static String encodePath(String path) {
    return PATH.escape(path);
  }
}
