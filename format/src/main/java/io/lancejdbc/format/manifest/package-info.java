/** The manifests of a local dataset: where they lie, and whether Lance can open them safely. */
@NullMarked
package io.lancejdbc.format.manifest;

import org.jspecify.annotations.NullMarked;
