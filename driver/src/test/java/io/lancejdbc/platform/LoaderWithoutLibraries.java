package io.lancejdbc.platform;

import com.google.common.base.Splitter;
import io.lancejdbc.LanceDriver;
import java.io.File;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Driver;

/** A second copy of the class path, with every native library left out. */
public final class LoaderWithoutLibraries extends URLClassLoader {
  public static final Driver DRIVER = new LoaderWithoutLibraries().newDriver();

  private LoaderWithoutLibraries() {
    super(
        Splitter.on(File.pathSeparator)
            .splitToStream(System.getProperty("java.class.path"))
            .map(LoaderWithoutLibraries::url)
            .toArray(URL[]::new),
        ClassLoader.getPlatformClassLoader());
  }

  @Override
  public URL findResource(String name) {
    return name.matches(".*\\.(so|dylib|jnilib|dll)") ? null : super.findResource(name);
  }

  private Driver newDriver() {
    try {
      return (Driver) loadClass(LanceDriver.class.getName()).getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  private static URL url(String entry) {
    try {
      return Path.of(entry).toUri().toURL();
    } catch (MalformedURLException e) {
      throw new UncheckedIOException(e);
    }
  }
}
