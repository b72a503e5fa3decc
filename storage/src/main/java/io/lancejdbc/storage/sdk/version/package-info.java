/** Open versions of datasets: their cache, columns, fragments, indexes and names. */
@NullMarked
package io.lancejdbc.storage.sdk.version;

import org.jspecify.annotations.NullMarked;
