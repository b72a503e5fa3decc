package io.questdb.jar.jni;

import io.lancejdbc.storage.sdk.runtime.NativeRuntime;

/**
 * The call by which lance-core loads its native library. The original copies the library to a new
 * temporary file at every start and offers no override; this one loads a cached copy. Should the
 * original come first on a class path, it serves as well.
 */
public interface JarJniLoader {
  /** Loads the library {@code name} from this platform's folder under {@code resourceFolder}. */
  static void loadLib(Class<?> owner, String resourceFolder, String name) {
    NativeRuntime.loadBundled(owner, resourceFolder, name);
  }
}
