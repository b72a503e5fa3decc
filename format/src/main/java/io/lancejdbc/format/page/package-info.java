/** Decodes the flat columns of local Lance files straight into the engine's arrays. */
@NullMarked
package io.lancejdbc.format.page;

import org.jspecify.annotations.NullMarked;
