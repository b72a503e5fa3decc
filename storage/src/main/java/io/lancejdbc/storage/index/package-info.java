/** The kinds of index, their options, and what may be done with each. */
@NullMarked
package io.lancejdbc.storage.index;

import org.jspecify.annotations.NullMarked;
