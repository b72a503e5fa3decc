package io.lancejdbc.storage;

/** When a filter that Lance is known to answer rightly is handed to it. */
public enum PushdownMode {
  /** Where that is expected to be faster. */
  AUTO,
  ALWAYS,
  NEVER
}
