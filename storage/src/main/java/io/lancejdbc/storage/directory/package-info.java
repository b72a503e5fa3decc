/** Namespaces in directories, on local disks and object stores. */
@NullMarked
package io.lancejdbc.storage.directory;

import org.jspecify.annotations.NullMarked;
