/** A running statement: its arguments, resources, time-out and result. */
@NullMarked
package io.lancejdbc.session.execution;

import org.jspecify.annotations.NullMarked;
