/** Commits the changes of a transaction to several tables, all or none. */
@NullMarked
package io.lancejdbc.storage.commit.joint;

import org.jspecify.annotations.NullMarked;
