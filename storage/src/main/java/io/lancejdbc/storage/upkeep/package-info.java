/** Builds indexes and brings them up to date in the background, after the commits that need it. */
@NullMarked
package io.lancejdbc.storage.upkeep;

import org.jspecify.annotations.NullMarked;
