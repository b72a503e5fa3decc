/**
 * The public interfaces that {@code unwrap} gives, those of their results, and the details of
 * errors.
 */
@NullMarked
package io.lancejdbc.api;

import org.jspecify.annotations.NullMarked;
