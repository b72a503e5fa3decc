/** Calls to a namespace client, and the errors that they give. */
@NullMarked
package io.lancejdbc.storage.client;

import org.jspecify.annotations.NullMarked;
