/** Finding files, their formats and options, and what every reader provides. */
@NullMarked
package io.lancejdbc.files.source;

import org.jspecify.annotations.NullMarked;
