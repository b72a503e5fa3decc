/** Writes fragments and commits them. */
@NullMarked
package io.lancejdbc.storage.sdk.write;

import org.jspecify.annotations.NullMarked;
