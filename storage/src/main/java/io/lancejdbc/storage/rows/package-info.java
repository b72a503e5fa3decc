/** Rows on their way to a table: their encoding, keys, addresses and spool. */
@NullMarked
package io.lancejdbc.storage.rows;

import org.jspecify.annotations.NullMarked;
