/** The state of a connection, and the way of its statements from text to rows. */
@NullMarked
package io.lancejdbc.session;

import org.jspecify.annotations.NullMarked;
