/** Open versions of a table, and their scans. */
@NullMarked
package io.lancejdbc.storage.sdk.scan;

import org.jspecify.annotations.NullMarked;
