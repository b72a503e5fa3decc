/** Creates datasets and changes their definitions, each in one commit. */
@NullMarked
package io.lancejdbc.storage.sdk.define;

import org.jspecify.annotations.NullMarked;
