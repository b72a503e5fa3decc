/** Stands in for the jar-jni library, which the build excludes from lance-core. */
@NullMarked
package io.questdb.jar.jni;

import org.jspecify.annotations.NullMarked;
