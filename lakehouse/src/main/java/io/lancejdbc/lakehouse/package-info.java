/** Lance namespaces in catalogs that were made for other table formats. */
@NullMarked
package io.lancejdbc.lakehouse;

import org.jspecify.annotations.NullMarked;
