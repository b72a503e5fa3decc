package io.lancejdbc.engine.function.string;

/**
 * A place for a value in a template.
 *
 * @param before the plain text since the last field
 * @param argument the value's position among the call's arguments, of which the template is 0
 * @param align one of {@code < > ^ =}, or {@link #NONE}
 * @param flags among them any of {@code + space # 0}
 * @param separator what stands between groups of digits; empty for no groups
 * @param kind the conversion's letter, or {@link #NONE}
 */
record TemplateField(
    String before,
    String written,
    boolean braces,
    int argument,
    String fill,
    char align,
    String flags,
    String separator,
    Size width,
    Size precision,
    char kind) {
  static final char NONE = 0;

  /** A number that is written in the template or, unless {@code argument} is 0, passed. */
  record Size(long written, int argument) {}

  boolean has(char flag) {
    return flags.indexOf(flag) >= 0;
  }
}
