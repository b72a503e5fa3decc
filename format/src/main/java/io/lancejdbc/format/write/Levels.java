package io.lancejdbc.format.write;

/** The repetition and definition levels that wait for a page, as numbers of 16 bits. */
final class Levels {
  private final Nesting nesting;
  private final ByteSink repetitions = new ByteSink();
  private final ByteSink definitions = new ByteSink();
  private int count;
  private int present;

  Levels(Nesting nesting) {
    this.nesting = nesting;
  }

  /** Adds the levels of a NULL or of an empty list. */
  void addAbsent(int repetition, int definition) {
    if (hasRepetition()) {
      repetitions.put(repetition, Short.BYTES);
    }
    definitions.put(definition, Short.BYTES);
    count++;
  }

  /** Adds the levels of some values, all in one innermost list if there are lists. */
  void addPresent(int firstRepetition, int values) {
    if (hasRepetition()) {
      repetitions.put(firstRepetition, Short.BYTES);
      repetitions.putZeros((values - 1) * Short.BYTES);
    }
    definitions.putZeros(values * Short.BYTES);
    count += values;
    present += values;
  }

  int count() {
    return count;
  }

  long bytes() {
    return (long) repetitions.size() + definitions.size();
  }

  boolean hasRepetition() {
    return nesting.maxRepetition() > 0;
  }

  boolean allPresent() {
    return present == count;
  }

  boolean allAbsent() {
    return present == 0;
  }

  int repetition(int index) {
    return hasRepetition() ? repetitions.getShort(index) : 0;
  }

  int definition(int index) {
    return definitions.getShort(index);
  }

  boolean startsRow(int index) {
    return repetition(index) == nesting.maxRepetition();
  }

  boolean hasSlot(int index) {
    return definition(index) <= nesting.maxVisible();
  }

  void writeRepetitions(int from, int to, ByteSink out) {
    out.put(repetitions.array(), from * Short.BYTES, (to - from) * Short.BYTES);
  }

  void writeDefinitions(int from, int to, ByteSink out) {
    out.put(definitions.array(), from * Short.BYTES, (to - from) * Short.BYTES);
  }

  void clear() {
    repetitions.release();
    definitions.release();
    count = 0;
    present = 0;
  }
}
