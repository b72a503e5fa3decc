/** What CSV and JSON share: decoding, type inference and the conversion of cells. */
@NullMarked
package io.lancejdbc.files.text;

import org.jspecify.annotations.NullMarked;
