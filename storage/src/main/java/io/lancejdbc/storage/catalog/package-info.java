/** A connection's catalog, and the place where the kind of each table is chosen. */
@NullMarked
package io.lancejdbc.storage.catalog;

import org.jspecify.annotations.NullMarked;
