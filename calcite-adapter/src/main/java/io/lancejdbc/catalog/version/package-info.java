/** The numbers, tags and branches by which versions are known. */
@NullMarked
package io.lancejdbc.catalog.version;

import org.jspecify.annotations.NullMarked;
