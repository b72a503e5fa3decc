/** Turns text into terms, and searches them exactly. */
@NullMarked
package io.lancejdbc.storage.search.text;

import org.jspecify.annotations.NullMarked;
