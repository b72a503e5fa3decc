/** Lists, restores, compacts and cleans up the versions of tables. */
@NullMarked
package io.lancejdbc.storage.sdk.history;

import org.jspecify.annotations.NullMarked;
