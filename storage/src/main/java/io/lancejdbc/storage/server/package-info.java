/** Tables that a namespace server reads and changes for the driver. */
@NullMarked
package io.lancejdbc.storage.server;

import org.jspecify.annotations.NullMarked;
