package io.lancejdbc.format.commit;

import java.io.IOException;

/** Another writer's commit rules this one out. Nothing was published. */
public final class CommitConflictException extends IOException {
  private static final long serialVersionUID = 1L;

  /** Takes what that writer did, worded to follow "another writer". */
  public CommitConflictException(String otherDid) {
    super(otherDid);
  }
}
