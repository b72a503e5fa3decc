/** Removes a table's old versions, writes its tags and branches, and plans its compaction. */
@NullMarked
package io.lancejdbc.format.history;

import org.jspecify.annotations.NullMarked;
