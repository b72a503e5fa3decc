/** What a transaction has read and locked, and whether a later version leaves that unchanged. */
@NullMarked
package io.lancejdbc.storage.isolation;

import org.jspecify.annotations.NullMarked;
