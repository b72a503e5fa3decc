/** {@code SHOW} and {@code DESCRIBE}. */
@NullMarked
package io.lancejdbc.command.show;

import org.jspecify.annotations.NullMarked;
