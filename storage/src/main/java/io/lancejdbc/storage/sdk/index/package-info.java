/** Builds, drops and searches indexes. */
@NullMarked
package io.lancejdbc.storage.sdk.index;

import org.jspecify.annotations.NullMarked;
