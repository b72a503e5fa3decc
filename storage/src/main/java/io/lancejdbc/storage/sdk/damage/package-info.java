/** Checks files before the SDK reads them, since damage can end the process. */
@NullMarked
package io.lancejdbc.storage.sdk.damage;

import org.jspecify.annotations.NullMarked;
