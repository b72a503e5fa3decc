/** Finds, caches and loads the native libraries in the jar. */
@NullMarked
package io.lancejdbc.storage.natives;

import org.jspecify.annotations.NullMarked;
