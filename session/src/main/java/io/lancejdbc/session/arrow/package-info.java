/** Queries and inserts whose rows are Arrow batches. */
@NullMarked
package io.lancejdbc.session.arrow;

import org.jspecify.annotations.NullMarked;
