/** The functions that draw from sequences and set them. */
@NullMarked
package io.lancejdbc.engine.function.sequence;

import org.jspecify.annotations.NullMarked;
