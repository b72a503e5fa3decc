/** The SDK's own client and server of a directory namespace. */
@NullMarked
package io.lancejdbc.storage.sdk.namespace;

import org.jspecify.annotations.NullMarked;
