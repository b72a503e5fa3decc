/** Lance namespaces in a Hive Metastore. */
@NullMarked
package io.lancejdbc.lakehouse.hive;

import org.jspecify.annotations.NullMarked;
