/** The kinds of store that hold namespaces and tables. */
@NullMarked
package io.lancejdbc.storage.namespace;

import org.jspecify.annotations.NullMarked;
