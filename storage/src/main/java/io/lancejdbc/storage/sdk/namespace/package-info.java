/** Namespaces in directories and object stores. */
@NullMarked
package io.lancejdbc.storage.sdk.namespace;

import org.jspecify.annotations.NullMarked;
