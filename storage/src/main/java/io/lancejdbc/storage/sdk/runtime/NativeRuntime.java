package io.lancejdbc.storage.sdk.runtime;

import com.google.common.base.Throwables;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.memory.ArrowMemory;
import io.lancejdbc.storage.natives.BundledLibrary;
import io.lancejdbc.storage.natives.Platform;
import io.lancejdbc.storage.natives.PrivateFolder;
import java.net.URL;
import org.apache.arrow.c.jni.JniWrapper;
import org.jspecify.annotations.Nullable;
import org.lance.JniLoader;

/** Loads the native libraries of Lance and Arrow into this class loader, when a job needs them. */
public final class NativeRuntime {
  private static final String FOLDER = "/nativelib";
  private static final String NAME = "lance_jni";

  private static boolean loaded;

  /** A class whose initializer failed is not tried again, and later errors omit the reason. */
  private static @Nullable Throwable failure;

  private NativeRuntime() {}

  /** As {@link #checkLibrary}, for a job without a name. */
  public static void ensureLoaded() {
    checkLibrary("do this");
  }

  /** Tries to load the libraries. That takes a while, so ask only once a job would use them. */
  public static boolean hasLibrary() {
    return loadFailure() == null;
  }

  /**
   * Loads the libraries, or refuses a job that needs them. Call it before the job has any effect.
   *
   * @param action the job, worded to follow "Cannot"
   */
  public static void checkLibrary(String action) {
    Throwable reason = loadFailure();
    if (reason != null) {
      throw SqlState.NOT_SUPPORTED.error(
          "Cannot " + action + " without Lance's library. " + explain(reason), reason);
    }
  }

  /** Tries to load the libraries, once. Returns the reason why they did not load, or null. */
  @SuppressWarnings("StaticAssignmentOfThrowable")
  private static synchronized @Nullable Throwable loadFailure() {
    if (!loaded && failure == null) {
      try {
        load();
        loaded = true;
      } catch (RuntimeException | LinkageError e) {
        failure = e;
      }
    }
    return failure;
  }

  /** Loads a library that lies beside {@code owner}. Only lance-core's loader calls this. */
  public static void loadBundled(Class<?> owner, String resourceFolder, String name) {
    BundledLibrary library = find(owner, resourceFolder, name);
    // An application may use lance-core before any statement needs it.
    prepareProcess();
    keepLoaded();
    library.load(PrivateFolder.candidates());
  }

  private static BundledLibrary find(Class<?> owner, String resourceFolder, String name) {
    Platform platform = Platform.current();
    String fileName = System.mapLibraryName(name);
    URL resource = owner.getResource(resourceFolder + "/" + platform.name() + "/" + fileName);
    if (resource == null) {
      throw platform.missingLibrary();
    }
    return new BundledLibrary(resource, fileName);
  }

  private static void load() {
    // Where there is no library, the process is left as it is.
    find(JniLoader.class, FOLDER, NAME);
    prepareProcess();
    JniLoader.ensureLoaded();
    JniWrapper.get();
  }

  /** Each step changes nothing the second time. */
  private static void prepareProcess() {
    ArrowMemory.openDirectBuffers();
    DispatcherStub.install();
    LanceEnvironment.prepare();
  }

  /**
   * Keeps this class loader reachable. The JVM unloads a library with its class loader, which
   * Lance's threads would not survive.
   */
  private static void keepLoaded() {
    try {
      Runtime.getRuntime().addShutdownHook(new Thread(() -> {}, "lance-jdbc-library-anchor"));
    } catch (IllegalStateException expected) {
      // The JVM is shutting down.
    }
  }

  private static String explain(Throwable failure) {
    for (Throwable cause : Throwables.getCausalChain(failure)) {
      if (cause instanceof QueryException known) {
        return String.valueOf(known.getMessage());
      }
    }
    return "It does not load on "
        + Platform.current().name()
        + ": "
        + Throwables.getRootCause(failure);
  }
}
