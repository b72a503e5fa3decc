/** Files on a local disk or an object store, behind one interface. */
@NullMarked
package io.lancejdbc.format.store;

import org.jspecify.annotations.NullMarked;
