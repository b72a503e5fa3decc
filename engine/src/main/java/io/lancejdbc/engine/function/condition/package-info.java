/** Comparisons, logic and conditionals, and the quick selection of rows by them. */
@NullMarked
package io.lancejdbc.engine.function.condition;

import org.jspecify.annotations.NullMarked;
