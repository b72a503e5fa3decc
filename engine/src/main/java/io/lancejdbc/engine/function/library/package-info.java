/** The list of the built-in functions. */
@NullMarked
package io.lancejdbc.engine.function.library;

import org.jspecify.annotations.NullMarked;
