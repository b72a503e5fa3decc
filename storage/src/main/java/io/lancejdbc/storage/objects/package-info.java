/** Views and sequences, which lie in one hidden table for each schema. */
@NullMarked
package io.lancejdbc.storage.objects;

import org.jspecify.annotations.NullMarked;
