package io.lancejdbc.storage.natives;

import io.lancejdbc.engine.error.SqlState;
import org.apache.arrow.c.jni.JniWrapper;

/** Loads the native library of Arrow's C interface. */
public final class ArrowStreamLibrary {
  private ArrowStreamLibrary() {}

  /** Loads it, unless it is loaded. Call it before a C stream is made or read. */
  public static void ensureLoaded() {
    try {
      JniWrapper.get();
    } catch (LinkageError e) {
      throw SqlState.NOT_SUPPORTED
          .error("Arrow's library for C streams does not load on " + Platform.current().name(), e)
          .withRemedy("use an ArrowReader");
    }
  }
}
