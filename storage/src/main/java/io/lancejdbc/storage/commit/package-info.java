/** The one way by which every statement commits to a table's own files. */
@NullMarked
package io.lancejdbc.storage.commit;

import org.jspecify.annotations.NullMarked;
