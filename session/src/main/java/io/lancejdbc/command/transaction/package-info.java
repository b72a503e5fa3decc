/** {@code BEGIN}, {@code COMMIT} and {@code ROLLBACK}. */
@NullMarked
package io.lancejdbc.command.transaction;

import org.jspecify.annotations.NullMarked;
