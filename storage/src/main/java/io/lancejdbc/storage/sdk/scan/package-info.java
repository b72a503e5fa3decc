/** A statement's snapshot of a table, and its scans. */
@NullMarked
package io.lancejdbc.storage.sdk.scan;

import org.jspecify.annotations.NullMarked;
