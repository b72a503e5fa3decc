/** Records the decision to commit several tables, and reads and finishes what was decided. */
@NullMarked
package io.lancejdbc.format.journal;

import org.jspecify.annotations.NullMarked;
