/** {@code SELECT} and the other queries, and {@code EXPLAIN}. */
@NullMarked
package io.lancejdbc.command.query;

import org.jspecify.annotations.NullMarked;
