/** Loads the native libraries in the jar, and classifies Lance's failures. */
@NullMarked
package io.lancejdbc.storage.natives;

import org.jspecify.annotations.NullMarked;
