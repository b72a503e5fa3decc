package io.lancejdbc.turns;

import java.util.List;

/** A program that changes and reads the table {@code t}. Conditions are in everyone's SQL. */
interface Party {
  /** Makes the next change begin at the version that is the latest now. */
  void pin() throws Exception;

  void insert(List<Row> rows) throws Exception;

  void upsert(List<Row> rows) throws Exception;

  /** Sets a column to an expression, which turns the matching rows into those given. */
  void update(String column, String expression, String where, List<Row> rows) throws Exception;

  void delete(String where) throws Exception;

  void optimize() throws Exception;

  /** Removes every version that is neither the latest nor tagged. */
  void cleanUp() throws Exception;

  void tag(String name) throws Exception;

  void dropTag(String name) throws Exception;

  void restore(String tag) throws Exception;

  /** Returns the matching rows in any order, of the latest version if the tag is null. */
  List<Row> rows(String tag, String where) throws Exception;

  List<String> indexes() throws Exception;

  List<Integer> withWord(String word) throws Exception;

  List<Integer> nearest(Row row) throws Exception;

  /** Tells whether a failure is this program's way to lose a race. */
  boolean isConflict(Exception failure);
}
