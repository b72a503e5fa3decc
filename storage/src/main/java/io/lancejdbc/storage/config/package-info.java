/** What a URL and its properties say about the catalog to open. */
@NullMarked
package io.lancejdbc.storage.config;

import org.jspecify.annotations.NullMarked;
