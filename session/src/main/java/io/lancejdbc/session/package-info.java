/** A connection's state, and the path of a statement from its text to its command. */
@NullMarked
package io.lancejdbc.session;

import org.jspecify.annotations.NullMarked;
