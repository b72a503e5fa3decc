/** {@code OPTIMIZE}, {@code VACUUM}, {@code RESTORE}, and the statements for tags and branches. */
@NullMarked
package io.lancejdbc.command.maintain;

import org.jspecify.annotations.NullMarked;
