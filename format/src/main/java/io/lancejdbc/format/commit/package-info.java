/** Builds the next version of a table and publishes it, by Lance's commit protocol. */
@NullMarked
package io.lancejdbc.format.commit;

import org.jspecify.annotations.NullMarked;
