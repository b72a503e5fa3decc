/** {@code INSERT}, {@code UPDATE}, {@code DELETE} and {@code MERGE}. */
@NullMarked
package io.lancejdbc.command.change;

import org.jspecify.annotations.NullMarked;
