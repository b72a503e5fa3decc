/** Transactions, and the snapshots that they and statements read. */
@NullMarked
package io.lancejdbc.session.transaction;

import org.jspecify.annotations.NullMarked;
