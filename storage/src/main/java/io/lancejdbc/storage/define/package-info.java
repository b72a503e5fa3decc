/** Creates and redefines the tables that this process writes itself. */
@NullMarked
package io.lancejdbc.storage.define;

import org.jspecify.annotations.NullMarked;
