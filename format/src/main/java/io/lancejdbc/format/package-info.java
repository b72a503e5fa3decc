/** Lance's table and file formats, without the SDK. */
@NullMarked
package io.lancejdbc.format;

import org.jspecify.annotations.NullMarked;
