/** Advisory locks, which hold between all processes of a catalog. */
@NullMarked
package io.lancejdbc.storage.lock;

import org.jspecify.annotations.NullMarked;
