/** A table as its manifests describe it: versions, schema, fragments and indexes. */
@NullMarked
package io.lancejdbc.format.table;

import org.jspecify.annotations.NullMarked;
