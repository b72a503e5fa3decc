/** What a table is: its place, its columns, and a scan of one version. */
@NullMarked
package io.lancejdbc.storage;

import org.jspecify.annotations.NullMarked;
