/** Calls to a namespace client, and the errors that they give. */
@NullMarked
package io.lancejdbc.catalog.client;

import org.jspecify.annotations.NullMarked;
