/** Finds rows by the distance of vectors and by words, with or without an index. */
@NullMarked
package io.lancejdbc.storage.search;

import org.jspecify.annotations.NullMarked;
