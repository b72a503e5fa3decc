package io.lancejdbc.files.text;

import io.lancejdbc.files.source.SourceFile;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;

/** Feeds one file's cells to a column's profile, and skips those that cannot change it. */
public final class ColumnSurvey {
  private static final int MAX_REMEMBERED_LENGTH = 32;

  private final SourceFile file;
  private final String name;
  private final ColumnProfile profile;
  private final int room;
  private final BitSet shapes = new BitSet();
  private final Set<String> values = new HashSet<>();
  private boolean sawNull;

  /** Remembers a limited number of values that have no known shape, in order to skip repeats. */
  public ColumnSurvey(SourceFile file, String name, ColumnProfile profile, int room) {
    this.file = file;
    this.name = name;
    this.profile = profile;
    this.room = room;
  }

  public void add(TextRow row, int cell, long line) {
    if (row.isNull(cell)) {
      if (!sawNull) {
        sawNull = true;
        profile.add(new Cell(file, line, name, null));
      }
      return;
    }
    byte[] data = row.data();
    int start = row.start(cell);
    int length = row.length(cell);
    if (profile.ignores(data, start, length)) {
      return;
    }
    int shape = ValueShapes.of(data, start, length);
    if (shape != ValueShapes.NONE && shapes.get(shape)) {
      return;
    }
    String text = Objects.requireNonNull(row.text(cell));
    if (shape != ValueShapes.NONE) {
      shapes.set(shape);
    } else if (values.contains(text)) {
      return;
    }
    boolean typed = profile.add(new Cell(file, line, name, text));
    // Plain text is not remembered, so that the profile counts it and can stop checking.
    if ((typed || profile.hasValuesOfTypes())
        && length <= MAX_REMEMBERED_LENGTH
        && values.size() < room) {
      values.add(text);
    }
  }
}
