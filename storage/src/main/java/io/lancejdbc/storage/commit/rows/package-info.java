/** Commits changed rows: over other writers' commits, in groups, and folding small fragments. */
@NullMarked
package io.lancejdbc.storage.commit.rows;

import org.jspecify.annotations.NullMarked;
