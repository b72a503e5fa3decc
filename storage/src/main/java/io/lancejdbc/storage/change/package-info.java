/** Changes to rows before they are stored: encoding, keys and uncommitted tables. */
@NullMarked
package io.lancejdbc.storage.change;

import org.jspecify.annotations.NullMarked;
