/** What can be done with a table, whichever way it is reached. */
@NullMarked
package io.lancejdbc.storage.table;

import org.jspecify.annotations.NullMarked;
