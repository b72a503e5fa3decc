package io.lancejdbc.storage.table;

import org.jspecify.annotations.Nullable;

/**
 * One version of a table.
 *
 * @param branch null for the main line
 */
public record VersionId(@Nullable String branch, long number) {
  /** The name by which the main line is asked for. */
  public static final String MAIN = "main";

  public String branchName() {
    return branch == null ? MAIN : branch;
  }
}
