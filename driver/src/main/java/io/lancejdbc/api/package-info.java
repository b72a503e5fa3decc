/** The public interfaces that {@code unwrap} gives, and those of their results. */
@NullMarked
package io.lancejdbc.api;

import org.jspecify.annotations.NullMarked;
