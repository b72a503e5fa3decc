/** Decodes the columns of file versions 2.1 and 2.2: their page layouts and compressions. */
@NullMarked
package io.lancejdbc.format.layout;

import org.jspecify.annotations.NullMarked;
