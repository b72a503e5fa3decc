/** Tables whose rows lie in memory: temporary ones, and those that a transaction has changed. */
@NullMarked
package io.lancejdbc.storage.change;

import org.jspecify.annotations.NullMarked;
