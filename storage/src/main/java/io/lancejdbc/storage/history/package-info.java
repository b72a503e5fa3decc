/** Lists, names, restores, compacts and cleans up the versions of a table in its storage. */
@NullMarked
package io.lancejdbc.storage.history;

import org.jspecify.annotations.NullMarked;
