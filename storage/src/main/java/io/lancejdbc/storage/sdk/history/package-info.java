/** Restores, compacts and cleans up tables. */
@NullMarked
package io.lancejdbc.storage.sdk.history;

import org.jspecify.annotations.NullMarked;
