/** A table that is read and written in its storage. Only this tree uses the Lance SDK. */
@NullMarked
package io.lancejdbc.storage.sdk;

import org.jspecify.annotations.NullMarked;
