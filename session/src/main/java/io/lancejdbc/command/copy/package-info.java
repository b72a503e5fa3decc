/** {@code COPY}, from and to files. */
@NullMarked
package io.lancejdbc.command.copy;

import org.jspecify.annotations.NullMarked;
