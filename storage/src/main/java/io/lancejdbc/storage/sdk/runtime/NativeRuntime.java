package io.lancejdbc.storage.sdk.runtime;

import com.google.common.base.Throwables;
import com.google.common.reflect.Reflection;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.memory.ArrowMemory;
import io.lancejdbc.storage.natives.BundledLibrary;
import io.lancejdbc.storage.natives.Platform;
import io.lancejdbc.storage.natives.PrivateFolder;
import java.net.URL;
import org.apache.arrow.c.jni.JniWrapper;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;
import org.lance.JniLoader;

/** Loads the native libraries of Lance and Arrow into this class loader. */
public final class NativeRuntime {
  private static boolean loaded;

  /** A class whose initializer failed is not tried again, and later errors omit the reason. */
  private static @Nullable Throwable failure;

  private NativeRuntime() {}

  /**
   * Loads the libraries unless they are loaded. Call it before the first use of lance-core.
   *
   * @throws QueryException if this platform has no library, or the library does not load
   */
  public static void ensureLoaded() {
    QueryException error = loadFailure();
    if (error != null) {
      throw error;
    }
  }

  public static boolean hasLibrary() {
    return loadFailure() == null;
  }

  /** Refuses what needs the library, worded to follow "Cannot", on a connection that lacks it. */
  public static void checkLibrary(String action) {
    QueryException error = loadFailure();
    if (error != null) {
      throw SqlState.NOT_SUPPORTED.error(
          "Cannot " + action + ", which no server holds. " + error.getMessage(), error.getCause());
    }
  }

  /** Tries to load the libraries, once. Returns the reason why they did not load, or null. */
  @SuppressWarnings("StaticAssignmentOfThrowable")
  public static synchronized @Nullable QueryException loadFailure() {
    if (!loaded && failure == null) {
      try {
        load();
        loaded = true;
      } catch (RuntimeException | LinkageError e) {
        failure = e;
      }
    }
    return failure == null ? null : explain(failure);
  }

  /** Loads a library that lies beside {@code owner}. Only lance-core's loader calls this. */
  public static void loadBundled(Class<?> owner, String resourceFolder, String name) {
    Platform platform = Platform.current();
    String fileName = System.mapLibraryName(name);
    URL resource = owner.getResource(resourceFolder + "/" + platform.name() + "/" + fileName);
    if (resource == null) {
      throw platform.missingLibrary();
    }
    keepLoaded();
    new BundledLibrary(resource, fileName).load(PrivateFolder.candidates());
  }

  private static void load() {
    ArrowMemory.openDirectBuffers();
    initializeSchemaInBackground();
    DispatcherStub.install();
    LanceEnvironment.prepare();
    JniLoader.ensureLoaded();
    JniWrapper.get();
  }

  /** Arrow's schema class sets up Jackson, which takes a sixth of the time to a first row. */
  private static void initializeSchemaInBackground() {
    Runnable prepare =
        () -> {
          try {
            Reflection.initialize(Schema.class);
          } catch (LinkageError expected) {
            // The statement that needs the class fails with this as its cause.
          }
        };
    Thread thread = new Thread(prepare, "lance-jdbc-start");
    thread.setDaemon(true);
    thread.start();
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

  private static QueryException explain(Throwable failure) {
    for (Throwable cause : Throwables.getCausalChain(failure)) {
      if (cause instanceof QueryException known) {
        return known.state().error(known.getMessage(), known.getCause());
      }
    }
    return SqlState.CANNOT_CONNECT.error(
        "Cannot load the native libraries: " + Throwables.getRootCause(failure), failure);
  }
}
