/** Loads the SDK, runs its calls and translates its failures. */
@NullMarked
package io.lancejdbc.storage.sdk.runtime;

import org.jspecify.annotations.NullMarked;
