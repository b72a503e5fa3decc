/** The compression schemes that all file versions share. */
@NullMarked
package io.lancejdbc.format.codec;

import org.jspecify.annotations.NullMarked;
