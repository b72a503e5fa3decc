/** The functions that take and free advisory locks. */
@NullMarked
package io.lancejdbc.engine.function.lock;

import org.jspecify.annotations.NullMarked;
